// Which crossings of a sheet are still cloth. Drawing, shadows and picking all ask here.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sheet/fray/yarn_grid.hpp"

namespace tatter::fray {

// A crossing is cloth if it is in a 2 x 2 block that has all its yarns, or on a float: up to three
// crossings of one yarn, held by such blocks at both ends. Beside a span that has opened, the weave
// comes undone to a ragged contour that does not follow the spans.
class Interlacing {
public:
    static constexpr int tile = 32;      // crossings along the side of what is redone at once
    static constexpr int rim_reach = 8;  // crossings

    // What a node's block of crossings holds.
    struct Block {
        bool any_cloth = false;
        bool any_gap = false;  // a yarn is missing, or loose
        bool any_rim = false;  // cloth within half the rim's reach of a hole
    };

    explicit Interlacing(const Surface& surface);

    // The surface must be woven as the first was. Returns the tiles, row by row, in which anything
    // within three crossings has changed.
    std::vector<int> update(const Surface& surface, const Mesh& mesh);

    const YarnGrid& grid() const { return grid_; }
    const std::array<int, 2>& tiles() const { return tiles_; }
    bool has_holes(int tile_index) const { return holed_[tile_index]; }
    const Block& block(int node) const { return blocks_[node]; }
    // By a crossing's index: 0 where it is not cloth, then rising with the distance from the
    // nearest such, to 255 at the rim's reach.
    std::uint8_t depth(int crossing) const { return depths_[crossing]; }
    bool cloth(int crossing) const { return depths_[crossing] > 0; }
    // How far a gaping span has opened, in its own lengths, in steps of a half.
    float opening(int node, int axis) const;

    // The first crossing of a tile, and the one past its last, along each axis.
    struct Extent {
        std::array<int, 2> from;
        std::array<int, 2> to;
    };
    Extent extent(int tile_index) const;

private:
    enum Hold : std::uint8_t { undone, lone, woven };

    void mark(std::vector<bool>& changed, const Extent& crossings) const;
    void compare_crossings(const Surface& surface, std::vector<bool>& changed);
    void compare_spans(const Surface& surface, const Mesh& mesh, std::vector<bool>& changed);
    void find_holds(const Extent& part);
    void unravel(const Extent& part);
    void find_blocks(const Extent& part);
    bool on_float(int axis, int yarn, int along) const;
    bool find_cloth(const Extent& part);
    void find_depths(const Extent& part);
    void sum_blocks(const Extent& part);

    YarnGrid grid_;
    std::array<int, 2> nodes_;
    std::array<int, 2> tiles_;
    std::uint64_t revision_ = 0;
    std::vector<Crossing> seen_;
    std::vector<std::array<std::uint8_t, 2>> spans_;  // by node: 0 where joined
    std::vector<Hold> holds_;
    std::vector<std::uint8_t> interlaced_;
    std::vector<std::uint8_t> depths_;
    std::vector<bool> holed_;
    std::vector<Block> blocks_;
};

}  // namespace tatter::fray
