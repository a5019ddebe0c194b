// The commands that simulate, and what the command line tells them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/picture.hpp"
#include "play/report_text.hpp"
#include "scene/load.hpp"
#include "solve/backend.hpp"

namespace tatter::cli {

// In the order of `View`.
constexpr std::array<std::string_view, 5> view_names = {"final", "normals", "wear", "presence",
                                                        "strain"};

struct RunOptions {
    SceneChoice scene;
    std::vector<std::string> outputs;
    std::optional<std::string> report;  // "-" is standard output
    std::optional<double> seconds;
    double fps = 30;
    std::optional<PictureSize> size;
    std::optional<Backend> backend;  // without it, the best at hand
    int threads = 0;
    std::size_t view = 0;  // in view_names
    bool transparent = false;
    std::vector<Pair> probes;
    std::optional<double> scroll;              // units of paper that each strip pays out
    std::optional<double> feed;                // s over which it does so
    std::optional<std::array<int, 2>> frames;  // the first and the last to write
    std::optional<std::string> save;           // these four name files
    std::optional<std::string> resume;
    std::optional<std::string> save_cache;
    std::optional<std::string> from_cache;
    bool quiet = false;
};

// The parts of `bench`.
constexpr std::array<std::string_view, 8> bench_names = {"solver", "swing", "scaling", "paper",
                                                         "shapes", "strip", "drawing", "field"};

struct BenchOptions {
    std::optional<std::string_view> only;  // one of bench_names
    SceneChoice scene = {"denim"};
    std::vector<Backend> backends;  // without any, all that are worth timing here
    int threads = 0;
    int rounds = 3;
    bool json = false;
    bool quiet = false;
};

int threads_of(const BenchOptions& options);

// Each returns what goes to standard output.
std::string run(const RunOptions& options);
std::string bench(const BenchOptions& options);
std::string execute(int count, const char* const* words);

}  // namespace tatter::cli
