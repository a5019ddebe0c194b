#include "sheet/pieces.hpp"

#include <algorithm>
#include <numeric>

namespace tatter {
namespace {

// Nodes of one row that spans join. A sheet has far fewer of these than nodes.
struct Run {
    int first;
    int end;
    int parent;  // an earlier run of the same piece, or itself
};

int root_of(std::vector<Run>& runs, int run) {
    while (runs[run].parent != run) run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

// The first node from `first` on whose span along the axis is as asked, or else `end`.
int find_span(const Links& links, int axis, bool joined, int first, int end) {
    while (first < end && links.joins(first, axis) != joined) ++first;
    return first;
}

std::vector<Run> joined_runs(const Lattice& lattice, const Links& links) {
    const int width = lattice.nodes[0];
    std::vector<Run> runs;
    int below = 0;  // the first run that lies under some of the newest
    for (int first = 0; first < lattice.count();) {
        const int last_in_row = ((first / width) * width) + width - 1;
        const int end = find_span(links, 0, false, first, last_in_row) + 1;
        const int run = static_cast<int>(runs.size());
        runs.push_back({first, end, run});
        for (int from = first - width; from >= 0 && from < end - width;) {
            const int to = min(runs[below].end, end - width);
            if (find_span(links, 1, true, from, to) < to) {
                const int a = root_of(runs, below);
                const int b = root_of(runs, run);
                runs[max(a, b)].parent = min(a, b);
            }
            if (to == runs[below].end) ++below;
            from = to;
        }
        first = end;
    }
    return runs;
}

}  // namespace

Holes::Holes(const Lattice& lattice, const Links& links)
    : lattice_(lattice), parents_(lattice.count() + 1) {
    std::iota(parents_.begin(), parents_.end(), 0);
    for (int axis = 0; axis < 2; ++axis) {
        for (int node = 0; node < lattice.count(); ++node) {
            if (!links.joins(node, axis) && lattice.has_span(node, axis)) open({node, axis});
        }
    }
}

bool Holes::open(const Link& link) {
    const auto hole_of = [&](bool is_inside, int cell) {
        int at = is_inside ? cell : lattice_.count();
        while (parents_[at] != at) at = parents_[at] = parents_[parents_[at]];
        return at;
    };
    const int across = 1 - link.axis;
    const int ahead = hole_of(lattice_.has_span(link.node, across), link.node);
    const int behind =
        hole_of(lattice_.place(link.node, across) > 0, link.node - lattice_.pitch(across));
    parents_[min(ahead, behind)] = max(ahead, behind);
    return ahead == behind;
}

Pieces find_pieces(const Lattice& lattice, const Links& links) {
    const std::vector<Run> runs = joined_runs(lattice, links);
    Pieces pieces;
    pieces.labels.reserve(lattice.count());
    std::vector<int> sizes;
    for (int index = 0; const Run& run : runs) {
        const bool is_new = run.parent == index++;
        const int label =
            is_new ? static_cast<int>(sizes.size()) : pieces.labels[runs[run.parent].first];
        if (is_new) sizes.push_back(0);
        sizes[label] += run.end - run.first;
        pieces.labels.resize(run.end, label);
    }
    for (const int size : sizes) pieces.nodes.emplace_back().reserve(size);
    for (const Run& run : runs) {
        std::vector<int>& nodes = pieces.nodes[pieces.labels[run.first]];
        const auto added = nodes.insert(nodes.end(), run.end - run.first, 0);
        std::iota(added, nodes.end(), run.first);
    }
    return pieces;
}

}  // namespace tatter
