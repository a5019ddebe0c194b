// The sections and entries of a WIF file, and the values in them. Every error names its section
// and its line.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tatter::wif {

struct Entry {
    std::string section;  // in capitals
    int line = 0;
    std::string key;    // as written
    std::string value;  // without a comment, as none that is read is text

    // A message that names it and its place.
    std::string with(const std::string& problem) const;
    // Throws that as an InputError.
    [[noreturn]] void refuse(const std::string& problem) const;

    // Whole numbers from 0 up, between commas. Empty places are skipped.
    std::vector<int> numbers() const;
    double length() const;
    bool flag() const;
};

class Text {
public:
    explicit Text(std::string_view bytes);

    // The last entry with this key, unless it is empty. Both names are in capitals.
    const Entry* find(const std::string& section, std::string_view key) const;
    // The entries of a section whose keys are numbers, without those that are empty.
    std::map<int, const Entry*> table(const std::string& section) const;

    // Of keys that are given again with another value, which the specification says to survive.
    std::vector<std::string> warnings() const;

    // Throws an InputError about a section as a whole, which may be missing.
    [[noreturn]] void refuse(const std::string& section, const std::string& problem) const;

private:
    struct Section {
        int line = 0;
        std::vector<Entry> entries;
    };

    std::map<std::string, Section> sections_;
    int lines_ = 0;
};

}  // namespace tatter::wif
