#include "world/parts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tatter {

void Parts::restart() {
    retired_.assign(body_.lattice.count(), 0);
    pinned_ = retired_;
    for (const PinnedNode& pin : body_.pinned) pinned_[pin.node] = 1;
    region_.set_fixed(pinned_, retired_);
    pieces_ = {};
    std::vector<Event> none;
    relabel({}, none);
}

void Parts::relabel(const std::vector<int>& gripped, std::vector<Event>& events) {
    const std::vector<Link> lost =
        pieces_.nodes.empty() ? std::vector<Link>() : region_.lost_links(links_);
    links_ = region_.links();
    holes_.reset();
    label_pieces(lost, gripped, events);
}

void Parts::label_pieces(std::span<const Link> lost, const std::vector<int>& gripped,
                         std::vector<Event>& events) {
    const Pieces old_pieces = std::exchange(pieces_, find_pieces(body_.lattice, links_));

    // A tear can leave a node with no paper around it.
    bool emptied = false;
    for (int node = 0; node < body_.lattice.count(); ++node) {
        if (region_.masses()[node] > 0 || retired_[node] != 0) continue;
        retired_[node] = 1;
        emptied = true;
    }
    if (emptied) region_.set_fixed(pinned_, retired_);

    attachments_.assign(pieces_.nodes.size(), Attachment::detached);
    for (const PinnedNode& pin : body_.pinned)
        attachments_[pieces_.labels[pin.node]] = Attachment::held;
    for (const int node : gripped) attachments_[pieces_.labels[node]] = Attachment::held;
    std::vector<int> loose;
    int main = -1;
    const auto rank = [&](int piece) {
        return std::pair(attachments_[piece] == Attachment::held, pieces_.nodes[piece].size());
    };
    for (int piece = 0; std::cmp_less(piece, pieces_.nodes.size()); ++piece) {
        if (retired_[pieces_.nodes[piece].front()] != 0) {
            attachments_[piece] = Attachment::retired;
            continue;
        }
        if (attachments_[piece] == Attachment::detached) loose.push_back(piece);
        if (main < 0 || rank(piece) > rank(main)) main = piece;
    }
    // When nothing is held, the largest piece is the sheet that the others have come off.
    if (main >= 0) attachments_[main] = Attachment::held;

    watched_ = {pieces_.nodes[max(main, 0)].front()};
    for (const int piece : loose) {
        if (piece != main) watched_.push_back(pieces_.nodes[piece].front());
    }

    region_.set_pieces(pieces_, loose);
    if (old_pieces.nodes.empty()) return;
    tell_tear(lost, events);
    if (pieces_.nodes.size() > old_pieces.nodes.size()) tell_pieces_off(old_pieces, events);
}

void Parts::follow_tear(int spans, const std::vector<int>& gripped, std::vector<Event>& events) {
    if (!holes_) holes_.emplace(body_.lattice, links_);
    const std::vector<Link> lost = region_.links_lost_in_step(links_, spans);
    bool parted = false;
    for (const Link& link : lost) {
        parted |= holes_->open(link);
        links_.linked[link.axis][link.node] = 0;
    }
    if (parted) {
        label_pieces(lost, gripped, events);
    } else {
        tell_tear(lost, events);
    }
}

// A straight tear crosses as many spans along one axis as it is long in spans of the other.
void Parts::tell_tear(std::span<const Link> lost, std::vector<Event>& events) const {
    if (lost.empty()) return;
    const Lattice& lattice = body_.lattice;
    Pair reach = {};
    for (const auto [node, axis] : lost) reach[axis] += lattice.tributary(node, 1 - axis);
    const Link& middle = lost[lost.size() / 2];
    Pair place = lattice.rest(middle.node);
    place[middle.axis] += lattice.span(middle.axis) / 2;
    events.push_back(
        {.kind = Event::Kind::tear, .at = place, .value = std::hypot(reach[0], reach[1])});
}

// Of those that one piece has become, the held or else the heaviest is the one they came off.
void Parts::tell_pieces_off(const Pieces& before, std::vector<Event>& events) const {
    const int count = static_cast<int>(pieces_.nodes.size());
    std::vector<double> masses(count);
    for (int piece = 0; piece < count; ++piece) {
        double sum = 0;
        for (const int node : pieces_.nodes[piece]) sum += region_.masses()[node];
        masses[piece] = sum;
    }
    const auto rank = [&](int piece) {
        return std::pair(attachments_[piece] == Attachment::held, masses[piece]);
    };
    std::vector<int> heirs(before.nodes.size(), -1);
    const auto heir_of = [&](int piece) -> int& {
        return heirs[before.labels[pieces_.nodes[piece].front()]];
    };
    for (int piece = 0; piece < count; ++piece) {
        if (int& heir = heir_of(piece); heir < 0 || rank(piece) > rank(heir)) heir = piece;
    }
    for (int piece = 0; piece < count; ++piece) {
        if (heir_of(piece) == piece || masses[piece] == 0) continue;
        const std::vector<int>& nodes = pieces_.nodes[piece];
        events.push_back({.kind = Event::Kind::piece_off,
                          .at = body_.lattice.rest(nodes[nodes.size() / 2]),
                          .value = masses[piece]});
    }
}

bool Parts::retire_distant(std::span<const solve::WatchedNode> watched) {
    const double far = max(2.0, 3 * max(body_.lattice.size[0], body_.lattice.size[1]));  // m
    bool any = false;
    for (std::size_t k = 1; k < watched.size(); ++k) {
        if (length(watched[k].position - watched[0].position) < far) continue;
        for (const int node : pieces_.nodes[pieces_.labels[watched_[k]]]) {
            retired_[node] = 1;
        }
        any = true;
    }
    if (any) region_.set_fixed(pinned_, retired_);
    return any;
}

int Parts::count() const {
    return static_cast<int>(std::ranges::count_if(
        pieces_.nodes,
        [&](const std::vector<int>& piece) { return region_.masses()[piece.front()] > 0; }));
}

double Parts::mass() const {
    double sum = 0;
    for (const float mass : region_.masses()) sum += mass;
    return sum;
}

void Parts::describe(int node, SurfaceNode& shown) const {
    shown.linked = {links_.joins(node, 0), links_.joins(node, 1)};
    shown.piece = pieces_.labels[node];
    shown.attachment = attachments_[shown.piece];
}

}  // namespace tatter
