// The gallery's table and page against the program's own list of presets.
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "support/programs.hpp"

namespace tatter::test {
namespace {

using Row = std::vector<std::string>;

std::vector<Row> rows_of(const std::string& text) {
    std::vector<Row> rows;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        Row row;
        for (std::string word; words >> word;) row.push_back(word);
        if (!row.empty() && row[0] != "#" && row[0] != "sheet") rows.push_back(row);
    }
    return rows;
}

Row names_in(const std::string& text) {
    Row names;
    for (const Row& row : rows_of(text)) names.push_back(row[0]);
    std::ranges::sort(names);
    return names;
}

std::string table() {
    return read_file(TATTER_SOURCE_DIR "/scripts/gallery.txt");
}

TEST(Gallery, HasEveryPresetOnce) {
    const Row presets = names_in(run_program({TATTER_PROGRAM, "presets"}).output);
    ASSERT_FALSE(presets.empty());
    EXPECT_EQ(names_in(table()), presets);
    const std::string page = read_file(TATTER_SOURCE_DIR "/docs/gallery.md");
    for (const std::string& name : presets)
        EXPECT_NE(page.find("tatter run " + name + " "), std::string::npos) << name;
}

TEST(Gallery, SettingsAreTakenWithoutAWarning) {
    for (const Row& row : rows_of(table())) {
        Row words = {TATTER_PROGRAM, "check", row[0]};
        for (std::size_t i = 2; i < row.size(); ++i) words.insert(words.end(), {"--set", row[i]});
        const Outcome outcome = run_program(words);
        EXPECT_EQ(outcome.status, 0) << row[0];
        EXPECT_EQ(outcome.errors, "") << row[0];
    }
}

}  // namespace
}  // namespace tatter::test
