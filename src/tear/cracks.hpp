// Where a sheet of paper is cut or torn. A crack is a line that may run at any angle, straight
// within each cell. The cells that it crosses carry no load, and are drawn in parts, each with the
// nodes on its own side.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "math/archive.hpp"
#include "sheet/lattice.hpp"
#include "tear/plane.hpp"

namespace tatter::tear {

struct Chord {
    Segment segment;
    bool torn = false;  // or else cut by a blade

    bool is_sound() const { return are_sound(segment.from, segment.to, torn); }
};

// It lies on the side of a cell, with paper ahead of it.
struct Tip {
    Flat at;
    Flat heading;  // unit
    int cell = 0;  // the one ahead
    int crack = 0;
    bool at_front = false;  // of the crack's points

    bool is_sound() const { return are_sound(at, heading, at_front); }
};

// The part of a segment that lies on the sheet.
std::optional<Segment> on_sheet(const Lattice& lattice, const Segment& segment);

class Cracks {
public:
    // `present` is 1 for the cell above and to the right of each node that has one.
    Cracks(const Lattice& lattice, std::vector<char> present)
        : lattice_(lattice), present_(std::move(present)) {}

    // Along these points, to the sides of the cells nearest its ends. It is at least one cell long.
    void cut(std::span<const Flat> points, bool torn);
    // Takes a tip through one more cell. Returns false if it has left the paper, and is gone.
    bool advance(std::size_t index, Flat heading);
    // The same cracks, through the same cells, on a sheet of another size.
    void resize(const Pair& size);
    // Takes a cell out whole, with any tip that was heading into it.
    void remove(int cell);

    const Lattice& lattice() const { return lattice_; }
    const std::vector<char>& present() const { return present_; }
    const std::vector<Tip>& tips() const { return tips_; }
    const std::vector<std::deque<Flat>>& paths() const { return paths_; }
    const std::map<int, std::vector<Chord>>& chords() const { return chords_; }  // by cell

    // Beyond the sheet, the nearest.
    int cell_at(Flat point) const;
    Flat corner(int cell, int k) const;  // at (k & 1, k >> 1)
    bool has_cell_at(int node) const;
    // The nearest node that still has a cell and is on this point's side of every crack.
    std::optional<int> node_beside(Flat point) const;
    // To the nearest crack, or only to those that are torn; at most `limit`.
    double distance(Flat point, double limit, bool torn_only) const;

    void keep(Archive& archive);

private:
    struct Exit {
        Flat at;
        int cell = 0;  // the next, or -1 beyond the sheet
    };

    Exit exit_of(int cell, Flat from, Flat heading) const;
    void cross_cell(Tip& tip, const Exit& exit, bool torn);
    template <class Visit>
    void for_chords_near(Flat point, double reach, const Visit& visit) const;

    Lattice lattice_;
    std::vector<char> present_;
    std::vector<Tip> tips_;
    std::vector<std::deque<Flat>> paths_;
    std::map<int, std::vector<Chord>> chords_;
};

}  // namespace tatter::tear
