// The largest scenes and runs that are accepted. Anything larger is refused before work starts.
// docs/limits.md states them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tatter::limits {

constexpr int format_version = 1;
constexpr int paper_version = 1;  // what Paperlab 0.6.0 writes

constexpr std::size_t file_bytes = std::size_t{64} << 20;
constexpr std::size_t nesting = 16;
constexpr std::size_t keys_in_object = 256;
constexpr std::size_t values_in_file = 3'000'000;
// What a scene's states, and again a field's sheets, may copy of the blocks that they share.
constexpr std::size_t copied_bytes = std::size_t{1} << 30;
constexpr std::size_t states = 1024;  // of all the sheets of a scene, or the papers of a field

constexpr std::size_t sheets = 64;
constexpr std::size_t holds = 64;  // pins, and again clamps and loads, on one sheet
constexpr std::size_t grabs = 256;
constexpr int active_grabs = 4;
constexpr std::size_t path_rows = 10'000;
constexpr std::size_t lines = 1024;  // cuts, and again scores and perforations, on one sheet
constexpr std::size_t colliders = 16;

constexpr std::size_t draft_bytes = std::size_t{16} << 20;
constexpr int draft_lines = 200'000;
constexpr std::size_t weave_repeat = 8000;  // ends, and again picks
constexpr std::int64_t weave_crossings = 4'000'000;
constexpr int shafts = 8000;               // and again treadles
constexpr double least_spacing = 0.05e-3;  // m between the threads of a draft
constexpr double most_spacing = 20e-3;

constexpr std::size_t deformers = 256;
constexpr std::size_t creases = 256;         // in `memory`, and again in `creaseLines`
constexpr std::size_t short_list = 1000;     // tags, actions, edges and the items of a receipt
constexpr std::size_t text_bytes = 100'000;  // but a picture's source may fill the file

constexpr double sheet_side = 100;     // m
constexpr double strip_length = 1000;  // m
// Sheets that can touch are solved in one grid, one above another with this many rows between.
constexpr int rows_between_sheets = 8;
constexpr std::int64_t nodes_along_side = 16'000;
constexpr std::int64_t nodes_in_sheet = 2'000'000;
constexpr std::int64_t nodes_in_scene = 4'000'000;
constexpr std::int64_t crossings_in_scene = 64'000'000;
constexpr int fewest_simulated_nodes = 3;  // along a side of paper

constexpr double seconds = 3600;
constexpr std::int64_t steps = 10'000'000;
constexpr std::int64_t frames = 100'000;
constexpr int picture_side = 8192;

}  // namespace tatter::limits
