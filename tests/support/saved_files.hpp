// A file of each format, and the ways in which people save it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "scene/wif_sample.hpp"

namespace tatter::test {

struct SavedFile {
    std::string name;
    std::string bytes;
};

inline std::vector<SavedFile> clean_files() {
    return {{"a.tatter", "{\"tatter\": 1,\n\"sheets\": [{\"size\": [0.125, 0.25]}]\n}\n"},
            {"a.paper", "{\"stock\": \"kraft\",\n\"sheet\": {\"width\": 0.125}\n}\n"},
            {"a.field", "{\"count\": 2,\n\"paper\": {\"sheet\": {\"width\": 0.125}}\n}\n"},
            {"a.stage", "{\"count\": 2,\n\"paper\": {\"sheet\": {\"width\": 0.125}}\n}\n"},
            {"a.wif", sample_wif("0.05", "0.125")}};
}

inline std::string with_each(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

// Each must read as `clean` does.
inline std::vector<SavedFile> savings_of(const SavedFile& clean) {
    const auto& [name, text] = clean;
    const bool is_draft = name.ends_with(".wif");
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char letter : with_each(text, "\n", "\r\n")) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    std::string capitals = name;
    for (char& letter : capitals) letter = letter == '.' ? '.' : static_cast<char>(letter - 32);
    return {{name, "\xef\xbb\xbf" + text},
            {name, little},
            {name, big},
            {name, with_each(text, "\n", "\r\n")},
            {name, with_each(text, "\n", is_draft ? " ; a=b\n# c=d\n" : " /* a */ // \"b\n")},
            {name, is_draft ? with_each(text, "\n", ",\n") : with_each(text, "}", ",}")},
            {capitals, text},
            {"\u00e9t\u00e9 (2) " + name, text}};
}

}  // namespace tatter::test
