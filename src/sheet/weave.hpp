// The yarns of a cloth, and which is on top at each crossing.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace tatter {

struct Thread {
    std::array<float, 3> color = {};  // linear RGB
    float thickness = 1;              // multiplies the width and the height of its family's section

    bool operator==(const Thread&) const = default;
};

// One repeat, of colours and sizes too. It starts at crossing (0, 0) of the sheet.
struct Weave {
    static constexpr Thread indigo = {{0.03f, 0.05f, 0.13f}};
    static constexpr Thread ecru = {{0.64f, 0.61f, 0.55f}};

    // A string a pick from the bottom up, a character an end from the left: '1' where the warp is
    // on top.
    std::vector<std::string> rows;
    // Their lengths divide ends() and picks().
    std::vector<Thread> warp = {indigo};
    std::vector<Thread> weft = {ecru};
    // Denim's warp is indigo around a white core. Other yarn is dyed right through.
    bool ring_dyed = true;

    int ends() const { return static_cast<int>(rows.front().size()); }
    int picks() const { return static_cast<int>(rows.size()); }
    bool warp_on_top(int end, int pick) const { return rows[pick % picks()][end % ends()] == '1'; }
    const Thread& warp_thread(int end) const { return warp[end % warp.size()]; }
    const Thread& weft_thread(int pick) const { return weft[pick % weft.size()]; }

    bool operator==(const Weave&) const = default;
};

}  // namespace tatter
