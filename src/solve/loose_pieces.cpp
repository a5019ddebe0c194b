#include "solve/loose_pieces.hpp"

#include <cmath>

#include "solve/transfer.hpp"

namespace tatter::solve {

LooseCounts write_loose_pieces(Machine& machine, const Layout& at, const Pieces& pieces,
                               const std::vector<int>& loose) {
    std::vector<int> nodes;
    std::vector<int> node_pieces;
    std::vector<int> chunk_starts;
    std::vector<int> piece_starts;
    const auto size = [](const std::vector<int>& list) { return static_cast<int>(list.size()); };
    for (const int piece : loose) {
        const std::vector<int>& members = pieces.nodes[piece];
        const int chunk =
            static_cast<int>(std::sqrt(size(members))) + 1;  // the shortest chain of sums
        piece_starts.push_back(size(chunk_starts));
        for (int k = 0; k < size(members); ++k) {
            if (k % chunk == 0) chunk_starts.push_back(size(nodes));
            nodes.push_back(packed_node(at.grid, members[k]));
            node_pieces.push_back(size(piece_starts) - 1);
        }
    }
    const LooseCounts counts = {size(nodes), size(chunk_starts), size(piece_starts)};
    if (loose.empty()) return counts;
    chunk_starts.push_back(counts.nodes);
    piece_starts.push_back(counts.chunks);
    machine.write(at.loose.nodes, nodes);
    machine.write(at.loose.node_pieces, node_pieces);
    machine.write(at.loose.chunk_starts, chunk_starts);
    machine.write(at.loose.piece_starts, piece_starts);
    write_field(machine, at.grid, at.loose.piece,
                [&](int, int node) { return pieces.labels[node]; });
    return counts;
}

}  // namespace tatter::solve
