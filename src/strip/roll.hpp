// The wound paper: an Archimedean spiral about the origin, on a flywheel. Paper is measured `along`
// from the tip. Angles run from the front, where the paper hangs, back over the top.
#pragma once

#include "math/archive.hpp"
#include "strip/plane.hpp"

namespace tatter::strip {

struct RollLaw {
    double length = 0;     // m of paper in all
    double core = 0;       // m: the tube's radius
    double thickness = 0;  // m gained in a turn
    double most_paid = 0;  // m; the rest is glued to the tube
    double coast = 0;      // s in which the spin falls by a factor e
    double top_speed = 0;  // m/s at the rim, when scrolled

    bool operator==(const RollLaw&) const = default;
};

class Roll {
public:
    Roll(const RollLaw& law, double paid) : law_(law), paid_(paid) {}

    // The paper that has passed the front.
    double paid() const { return paid_; }
    bool empty() const { return paid_ >= law_.most_paid; }
    // Of the rim, in m/s, positive when paying out.
    double speed() const;

    // By area: paper of length L fills an annulus of L times its thickness.
    double radius_at(double along) const;
    double radius() const { return radius_at(paid_); }
    double along_at(double angle) const;
    double angle_at(double along) const;
    Vec2 point_at(double along) const;
    // Unit, away from the tip.
    Vec2 heading_at(double along) const;

    // A kick that turns the roll by this angle in the end, however long it coasts.
    void kick(double angle) { owed_ += angle; }
    // Turns for a time. It stops dead when empty, or when `least_paid` is left out.
    void coast(double seconds, double least_paid);
    // Paper has drawn this much more off it over a time, and has sped it up to match.
    void draw(double paper, double seconds);
    // Puts it at rest with this much paid out.
    void set(double paid);

    void set_law(const RollLaw& law) { law_ = law; }
    void keep(Archive& archive) { archive.keep(paid_, owed_); }

private:
    RollLaw law_;
    double paid_;
    double owed_ = 0;  // radians still to turn: the spin times the coasting time
};

}  // namespace tatter::strip
