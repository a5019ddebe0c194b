// The vertices, edges and triangles of a cell, and which cell answers for those that it shares.
#pragma once

namespace tatter::solve::feature {

// Corner k of a cell is at (k & 1, k >> 1). Features 0 to 3 are the corners, and 4 to 8 the edges:
// bottom, left, diagonal, right, top. ContactFields::features has a bit for each that a cell owns.
inline constexpr int corners = 4;
inline constexpr int count = 9;

// The corners at the ends of a feature, which for a vertex are both itself.
template <class Int>
Int first_corner(const Int& feature) {
    return (Int(0b10'01'00'00'00'11'10'01'00) >> (feature * 2)) & 3;
}

template <class Int>
Int last_corner(const Int& feature) {
    return (Int(0b11'11'11'10'01'11'10'01'00) >> (feature * 2)) & 3;
}

}  // namespace tatter::solve::feature
