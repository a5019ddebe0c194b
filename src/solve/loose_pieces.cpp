#include "solve/loose_pieces.hpp"

#include <cmath>

namespace tatter::solve {

LooseCounts write_loose_pieces(Machine& machine, const Layout& at,
                               const std::vector<std::vector<int>>& loose) {
    std::vector<int> nodes;
    std::vector<int> node_pieces;
    std::vector<int> chunk_starts;
    std::vector<int> piece_starts;
    const auto size = [](const std::vector<int>& list) { return static_cast<int>(list.size()); };
    std::vector<int> labels(at.loose.piece.array.size);
    for (const std::vector<int>& members : loose) {
        const int chunk =
            static_cast<int>(std::sqrt(size(members))) + 1;  // the shortest chain of sums
        piece_starts.push_back(size(chunk_starts));
        for (int k = 0; k < size(members); ++k) {
            if (k % chunk == 0) chunk_starts.push_back(size(nodes));
            nodes.push_back(members[k]);
            const auto node = Node<int>::unpack(members[k]);
            labels[at.loose.piece.index(0, node.x, node.y)] = size(piece_starts);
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
    machine.write(at.loose.piece.array, labels);
    return counts;
}

}  // namespace tatter::solve
