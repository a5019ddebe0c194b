// Where a solver's time goes, kernel by kernel.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tatter::solve {

struct Pass;

// Its kernel's type, or Factor or Precondition for the multigrid's.
std::string_view name_of(const Pass& pass);

class Profile {
public:
    struct Entry {
        std::string name;
        double seconds = 0;
        std::int64_t calls = 0;
    };

    // A machine may name the parts of a pass by a further word, as in "Factor lines".
    void add(std::string_view name, double seconds, std::int64_t calls = 1) {
        auto entry = std::ranges::find(entries_, name, &Entry::name);
        if (entry == entries_.end()) entry = entries_.insert(entry, {std::string(name)});
        entry->seconds += seconds;
        entry->calls += calls;
    }

    const std::vector<Entry>& entries() const { return entries_; }
    void clear() { entries_.clear(); }

private:
    std::vector<Entry> entries_;
};

}  // namespace tatter::solve
