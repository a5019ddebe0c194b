// The hands on a simulated sheet, and the scene's script for them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "world/grip.hpp"
#include "world/report.hpp"

namespace tatter {

class Hands {
public:
    static constexpr int most = 4;
    using Slot = std::optional<int>;

    // The spec must outlive it.
    explicit Hands(const SheetSpec& spec);

    static int most_nodes(const Lattice& lattice, const SheetSpec& spec);

    // Nothing, if there is no material at `style.at` or every hand is in use.
    Slot close(const Lattice& lattice, const Links& links, const Surface& surface, GrabSpec style,
               std::uint64_t owner);
    // Returns the sheet coordinates at which it was closed, if it was.
    std::optional<Pair> open(int slot);
    // Of the closed hand that has this owner, as in Actor.
    Slot slot_of(std::uint64_t owner) const;
    std::uint64_t owner_of(int slot) const { return hands_.at(slot) ? hands_[slot]->owner : 0; }
    double force(int slot) const { return hands_.at(slot)->grip.force(); }
    void drag(int slot, const Vec3d& offset);
    // Closes where `old` is closed, on a sheet that may have been resized, and takes up its script.
    void take_over(const Hands& old, bool same_nodes, const Lattice& lattice, const Links& links,
                   const Surface& surface);

    // Calls for the releases and grabs that are due before `now`.
    void follow_script(double now, const std::function<void(int)>& release,
                       const std::function<Slot(const GrabSpec&)>& grab);

    // Moves them through a step that ends at this time.
    void ask(solve::Holding& holding, double step, double end_time);
    // Takes its own from the front of `watched`. Returns whether a hand lost any node.
    bool observe(std::span<const solve::WatchedNode>& watched, double step);

    bool any_closed() const;
    void list_nodes(std::vector<int>& nodes) const;
    const std::vector<GrabReport>& reports() const { return reports_; }

    void keep(Archive& archive) {
        archive.keep(hands_);
        archive.keep_sized(script_, reports_);
    }

private:
    struct Closed {
        Grip grip;
        GrabSpec style;
        Vec3d travelled = {};  // before it took over from another grip
        std::uint64_t owner = 0;

        void keep(Archive& archive) {
            archive.keep(grip, style.at, style.lift, style.pinch, travelled, owner);
        }
    };
    struct Scripted {
        bool begun = false;
        Slot slot;

        bool is_sound() const {
            return are_sound(begun, slot) && slot.value_or(0) >= 0 && slot.value_or(0) < most;
        }
    };

    std::optional<Closed> closed_on(const Lattice& lattice, const Links& links,
                                    const Surface& surface, GrabSpec style) const;

    const SheetSpec* spec_;
    std::array<std::optional<Closed>, most> hands_;
    std::vector<Scripted> script_;
    std::vector<GrabReport> reports_;
};

}  // namespace tatter
