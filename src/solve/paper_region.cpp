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
    const Transfer io(machine_, at());
    return {io.read_planes<flexures>(at().shell.kept), io.read_planes<flexures>(at().shell.creased),
            io.read_planes<laws::wrinkle_count>(at().shell.wrinkles)};
}

void Region::read_kept_bends(std::vector<float>& planes) {
    Transfer(machine_, at()).read(at().shell.kept, scratch_, planes);
}

std::vector<float> Region::cell_strains() {
    return Transfer(machine_, at()).read(at().shell.strain);
}

}  // namespace tatter::solve
