// A strip of paper on its roll, with the scroll and the hands that pay it out.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "scene/limits.hpp"
#include "strip/placement.hpp"
#include "strip/strip.hpp"
#include "world/actor.hpp"
#include "world/event.hpp"
#include "world/hand.hpp"

namespace tatter {

class RolledPaper : public Actor {
public:
    // Both must outlive it. Throws InputError if the tail is too long to lay out.
    RolledPaper(const Scene& scene, const SheetSpec& spec);

    // A live scroll, in the sheet's unit. Only changes count: the first value is the origin.
    void set_scroll(double scroll);
    void scroll_by(double metres) { live_.strip.scroll(metres); }
    bool is_wound(const Pair& at) const {
        return !live_.strip.spot_at(positive_part(at[1] + (spec_.size[1] / 2)));
    }
    // Closes a hand across the paper at these sheet coordinates, and returns its slot. Nothing, if
    // that is off the sheet or still wound, or if all the hands are in use.
    std::optional<int> grab(const Pair& at);
    // Aims a hand at an offset from where it closed. The part along the roll's axis is ignored.
    void drag(int slot, const Vec3d& offset);
    void release(int slot);

    bool step(double time) override;
    void reset() override;
    bool asleep() const override { return live_.strip.asleep(); }
    void tell_events(EventQueue& queue, int sheet, double time) override;

    bool close_hand(std::uint64_t owner, const GrabSpec& style) override;
    void aim_hand(std::uint64_t owner, const Vec3d& offset) override;
    void open_hand(std::uint64_t owner) override;
    std::optional<double> hand_force(std::uint64_t owner) const override;
    std::uint64_t hand_owner(int slot) const override {
        return live_.holders.at(slot) ? live_.holders[slot]->owner : 0;
    }

    void adjust(double time) override;
    void take_over(Actor& old, double time) override;
    void keep(Archive& archive) override;

    SheetView view() override;
    Vec3d probe(const Pair& at) override;

    SheetReport report() override;
    std::uint64_t state_hash() override;

    const strip::Strip& strip() const { return live_.strip; }

private:
    struct Holder {
        double along = 0;
        strip::Vec2 closed_at;
        Vec3d aim;
        Hand hand;
        std::optional<std::uint32_t> script;  // which of the sheet's grabs it plays
        std::uint64_t owner = 0;
        Pair at = {};
        double force = 0;  // N

        bool is_sound() const {
            return are_sound(along, closed_at, aim, script, at, force) && has_sound_doubles(hand);
        }
    };
    // All that a reset puts back.
    struct Live {
        strip::Strip strip;
        std::optional<double> scroll;
        std::array<std::optional<Holder>, limits::active_grabs> holders;
        std::vector<char> begun;  // by scripted grab
        std::vector<GrabReport> grabs;
    };

    strip::Vec2 gravity() const;
    strip::Vec2 wind() const;
    Live at_start(const strip::Measures& measures) const;
    RolledPaper(const Scene& scene, const SheetSpec& spec, const strip::Measures& measures);
    void follow_script(double time);
    std::optional<int> slot_of(std::uint64_t owner) const;
    void let_go(std::optional<Holder>& holder);
    void tell_pieces_off(const std::vector<double>& ends);

    const Scene& scene_;
    const SheetSpec& spec_;
    double file_scroll_;  // the spec's, when it was last looked at
    strip::Placement placement_;
    Live live_;
    // Laying out a tail takes time, so a reset uses this again if it can.
    Live start_;
    std::array<strip::Vec2, 2> start_forces_;  // its gravity and wind
    std::vector<Event> events_;
    PaperSurface surface_;
    bool stale_ = true;
};

}  // namespace tatter
