#include "world/parts.hpp"

#include <algorithm>

namespace tatter {

void Parts::restart() {
    retired_.assign(body_.lattice.count(), 0);
    fixed_ = retired_;
    for (const PinnedNode& pin : body_.pinned) fixed_[pin.node] = 1;
    solver_.set_fixed(fixed_);
    relabel({});
}

void Parts::relabel(const std::vector<int>& gripped) {
    const Lattice& lattice = body_.lattice;
    links_ = solver_.links();
    topology_.pieces = find_pieces(lattice, links_);
    const Pieces& pieces = topology_.pieces;

    attachments_.assign(count(), Attachment::detached);
    for (const PinnedNode& pin : body_.pinned)
        attachments_[pieces.labels[pin.node]] = Attachment::held;
    for (const int node : gripped) attachments_[pieces.labels[node]] = Attachment::held;
    topology_.loose.clear();
    int main = -1;
    const auto rank = [&](int piece) {
        return std::pair(attachments_[piece] == Attachment::held, pieces.nodes[piece].size());
    };
    for (int piece = 0; piece < count(); ++piece) {
        if (retired_[pieces.nodes[piece].front()] != 0) {
            attachments_[piece] = Attachment::retired;
            continue;
        }
        if (attachments_[piece] == Attachment::detached) topology_.loose.push_back(piece);
        if (main < 0 || rank(piece) > rank(main)) main = piece;
    }
    // When nothing is held, the largest piece is the sheet that the others have come off.
    attachments_[main] = Attachment::held;

    watched_ = {pieces.nodes[main].front()};
    for (const int piece : topology_.loose) {
        if (piece != main) watched_.push_back(pieces.nodes[piece].front());
    }

    topology_.intact.resize(lattice.count());
    for (int node = 0; node < lattice.count(); ++node) {
        topology_.intact[node] =
            static_cast<char>(retired_[node] == 0 && is_intact_cell(lattice, links_, node));
    }
    solver_.set_topology(topology_);
}

bool Parts::retire_distant(std::span<const solve::WatchedNode> watched) {
    const double far = max(2.0, 3 * max(body_.lattice.size[0], body_.lattice.size[1]));  // m
    bool any = false;
    for (std::size_t k = 1; k < watched.size(); ++k) {
        if (length(watched[k].position - watched[0].position) < far) continue;
        for (const int node : topology_.pieces.nodes[topology_.pieces.labels[watched_[k]]]) {
            retired_[node] = fixed_[node] = 1;
        }
        any = true;
    }
    if (any) solver_.set_fixed(fixed_);
    return any;
}

double Parts::mass() const {
    double sum = 0;
    for (const std::vector<int>& piece : topology_.pieces.nodes) {
        for (const int node : piece) sum += body_.masses[node];
    }
    return sum;
}

void Parts::describe(int node, SurfaceNode& shown) const {
    for (int axis = 0; axis < 2; ++axis) {
        shown.linked[axis] = links_.joins(node, axis);
        shown.slip[axis] = links_.slip[axis][node];
    }
    shown.intact_cell = topology_.intact[node] != 0;
    shown.piece = topology_.pieces.labels[node];
    shown.attachment = attachments_[shown.piece];
}

}  // namespace tatter
