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

}  // namespace tatter
