// Which yarn is on top at each crossing.
#pragma once

#include <string>
#include <vector>

namespace tatter {

struct Weave {
    // One repeat: a string a pick from the bottom up, '1' where the warp is on top.
    std::vector<std::string> rows;

    int ends() const { return static_cast<int>(rows.front().size()); }
    int picks() const { return static_cast<int>(rows.size()); }
    bool warp_on_top(int end, int pick) const { return rows[pick % picks()][end % ends()] == '1'; }
};

}  // namespace tatter
