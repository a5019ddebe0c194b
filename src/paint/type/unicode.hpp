// What Unicode's algorithms say about a text in UTF-8, by way of ICU.
#pragma once

#include <unicode/uscript.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "paint/toolkit.hpp"

namespace tatter::paint::unicode {

// As in Toolkit.
std::vector<std::size_t> boundaries(std::string_view text, Boundary kind);
Writing writing_of(std::string_view text);
std::string capitals(std::string_view text);

// A character as readers see it.
struct Cluster {
    std::size_t start = 0;  // bytes
    std::size_t end = 0;
    std::u32string visible;               // the code points that need a glyph
    UScriptCode script = USCRIPT_COMMON;  // punctuation takes that of the letters beside it
    int level = 0;                        // odd is right to left
};

std::vector<Cluster> clusters_of(const Line& line);

// For each place from the left, which of the runs with these levels stands there.
std::vector<int> visual_order(const std::vector<int>& levels);

std::u32string composed(const std::u32string& characters);

// A typical letter of the script, or 0.
char32_t sample_of(UScriptCode script);

// Whether its letters are drawn joined to each other.
bool joins(UScriptCode script);

}  // namespace tatter::paint::unicode
