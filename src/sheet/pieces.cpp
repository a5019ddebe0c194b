#include "sheet/pieces.hpp"

namespace tatter {

Pieces find_pieces(const Lattice& lattice, const Links& links) {
    Pieces pieces = {std::vector<int>(lattice.count(), -1), {}};
    for (int seed = 0; seed < lattice.count(); ++seed) {
        if (pieces.labels[seed] >= 0) continue;
        const int label = static_cast<int>(pieces.nodes.size());
        std::vector<int>& found = pieces.nodes.emplace_back(1, seed);
        pieces.labels[seed] = label;
        for (std::size_t next = 0; next < found.size(); ++next) {
            for_each_linked(lattice, links, found[next], [&](int neighbour) {
                if (pieces.labels[neighbour] >= 0) return;
                pieces.labels[neighbour] = label;
                found.push_back(neighbour);
            });
        }
    }
    return pieces;
}

bool is_intact_cell(const Lattice& lattice, const Links& links, int node) {
    const auto whole = [&](int start, int axis) {
        return links.joins(start, axis) && links.slip[axis][start] < 0.5 * lattice.span(axis);
    };
    return whole(node, 0) && whole(node, 1) && whole(node + 1, 1) &&
           whole(node + lattice.pitch(1), 0);
}

}  // namespace tatter
