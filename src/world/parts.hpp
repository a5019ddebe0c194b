// Keeps track of a sheet's pieces: which are held, which fall, and which have left the scene.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "math/archive.hpp"
#include "sheet/surface.hpp"
#include "solve/region.hpp"
#include "solve/step.hpp"
#include "world/event.hpp"

namespace tatter {

class Parts {
public:
    Parts(const Body& body, solve::Region& region) : body_(body), region_(region) {}

    // After the region has restarted.
    void restart();
    // After links, or the nodes that hands hold, have changed. Adds what has torn or come off.
    void relabel(const std::vector<int>& gripped, std::vector<Event>& events);
    // The same after a step that has only broken the last yarns of so many spans. It is far quicker
    // unless a piece came off.
    void follow_tear(int spans, const std::vector<int>& gripped, std::vector<Event>& events);

    // A node of the main piece, then one of each piece that might be retired.
    const std::vector<int>& watched() const { return watched_; }
    // Given where those are. Returns whether it retired any; if so, relabel.
    bool retire_distant(std::span<const solve::WatchedNode> watched);

    const Links& links() const { return links_; }
    int count() const;
    double mass() const;  // kg, of all pieces
    void describe(int node, SurfaceNode& shown) const;

    // After loading, relabel.
    void keep(Archive& archive) { archive.keep_sized(retired_); }

private:
    void label_pieces(std::span<const Link> lost, const std::vector<int>& gripped,
                      std::vector<Event>& events);
    void tell_tear(std::span<const Link> lost, std::vector<Event>& events) const;
    void tell_pieces_off(const Pieces& before, std::vector<Event>& events) const;

    const Body& body_;
    solve::Region& region_;
    Links links_;
    Pieces pieces_;
    std::optional<Holes> holes_;           // of `links_`, once a tear has needed them
    std::vector<char> pinned_;             // by node
    std::vector<char> retired_;            // by node
    std::vector<Attachment> attachments_;  // by piece
    std::vector<int> watched_;
};

}  // namespace tatter
