// The part of a Region that deals in paper.
#include "solve/region.hpp"
#include "solve/transfer.hpp"

namespace tatter::solve {

void Region::write_shell(const ShellField& field) {
    const Transfer io(machine_, at());
    masses_ = field.masses;
    io.write(at().mass, [&](int, int node) { return masses_[node]; });
    io.write(at().shell.present, [&](int, int node) { return field.present[node]; });
    io.write_planes(at().system.links, field.links.linked);
    io.write_planes(at().shell.rigidity, field.rigidity);
    recount();
}

void Region::write_creases(const Creases& creases) {
    const Transfer io(machine_, at());
    io.write_planes(at().shell.kept, creases.kept);
    io.write_planes(at().shell.creased, creases.creased);
    io.write_planes(at().shell.wrinkles, creases.wrinkles);
}

Creases Region::creases() {
    Creases creases;
    read_creases(creases);
    return creases;
}

void Region::read_positions(std::vector<Vec3f>& positions) {
    Transfer(machine_, at()).read_vectors(at().position, scratch_, positions);
}

void Region::read_creases(Creases& creases) {
    const Transfer io(machine_, at());
    io.read_planes(at().shell.kept, scratch_, creases.kept);
    io.read_planes(at().shell.creased, scratch_, creases.creased);
    io.read_planes(at().shell.wrinkles, scratch_, creases.wrinkles);
}

void Region::read_kept_bends(std::vector<float>& planes) {
    Transfer(machine_, at()).read(at().shell.kept, scratch_, planes);
}

void Region::read_cell_strains(std::vector<float>& planes) {
    Transfer(machine_, at()).read(at().shell.strain, scratch_, planes);
}

}  // namespace tatter::solve
