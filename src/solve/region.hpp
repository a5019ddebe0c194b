// One sheet's share of a Solver, as the host reads and changes it between steps.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sheet/body.hpp"
#include "sheet/cut.hpp"
#include "sheet/pieces.hpp"
#include "sheet/shell_field.hpp"
#include "sheet/yarn_field.hpp"

namespace tatter {
class Archive;
}

namespace tatter::solve {

class Machine;
struct Layout;
struct Layouts;

// By node.
struct Motion {
    std::vector<Vec3f> positions;
    std::vector<Vec3f> velocities;
};

// By node, for the span along each axis.
struct Deformation {
    std::array<std::vector<float>, 2> strain;
    std::array<std::vector<float>, 2> slip;  // m
};

class Region {
public:
    // The machine, the layouts and the body must outlive it.
    Region(Machine& machine, const Layouts& layouts, int index, const Body& body);

    // Forgets all motion. The material must be written first; follow it with set_fixed and
    // set_pieces.
    void restart(const Motion& motion);
    // By node. Both kinds stay where they are put, and retired ones no longer collide.
    void set_fixed(const std::vector<char>& pinned, const std::vector<char>& retired);
    // `loose` names those that nothing holds.
    void set_pieces(const Pieces& pieces, const std::vector<int>& loose);

    std::vector<Vec3f> positions();
    // At each cell's first node: not 0 if it is whole, and so takes part in contact.
    std::vector<float> colliding_cells();
    std::vector<Vec3f> velocities();
    Links links();
    // Those of `before` that are gone, in order.
    std::vector<Link> lost_links(const Links& before);
    std::vector<float> intact_cells();  // not 0 if the cell above and to the right is
    // By node, in kg. A node without mass is no part of the sheet.
    const std::vector<float>& masses() const { return masses_; }
    std::uint64_t state_hash();
    // Its own fields; the Solver keeps those that sheets share (keeping.cpp).
    void keep(Archive& archive);

    // For a woven sheet (woven_region.cpp).
    void write_yarns(const YarnField& field);
    void copy_yarns(Region& from);  // of a sheet with the same lattice
    void sever(std::span<const Severing> severings);
    // As lost_links, where the last step took `count` of them and nothing else took any.
    std::vector<Link> links_lost_in_step(const Links& before, int count);
    Deformation deformation();
    std::array<YarnGaps, 2> gaps();

    // For paper (paper_region.cpp).
    void write_shell(const ShellField& field);
    void write_creases(const Creases& creases);
    Creases creases();
    // These are for every step, and allocate nothing after the first time.
    void read_positions(std::vector<Vec3f>& positions);
    void read_creases(Creases& creases);
    void read_kept_bends(std::vector<float>& planes);
    void read_cell_strains(std::vector<float>& planes);  // those of a laws::InPlane

    // For the Solver: the packed nodes of each loose piece, and whether they are new.
    const std::vector<std::vector<int>>& loose_pieces() const { return loose_; }
    bool loose_changed = false;
    bool restarted = false;  // since the last step

private:
    using Bounds = std::array<int, 4>;  // a piece's least x and y, and its greatest

    const Layout& at() const;
    void recount();
    void write_planforms(const Pieces& pieces);

    Machine& machine_;
    const Layouts& layouts_;
    int index_;
    const Body& body_;
    std::vector<float> masses_;
    std::vector<float> scratch_;
    std::vector<std::vector<int>> loose_;
    std::vector<int> labels_;  // of the pieces that the planforms were written for
    std::vector<Bounds> bounds_;
    std::optional<int> restart_program_;
    std::optional<int> recount_program_;
};

}  // namespace tatter::solve
