// Contact of a chain with itself, the floor and the roll. In a plane, two segments can only come to
// cross by an end of one passing through the other, so nodes against segments is the whole test.
#pragma once

#include <span>
#include <vector>

#include "math/archive.hpp"
#include "strip/near_pairs.hpp"
#include "strip/node.hpp"
#include "strip/system.hpp"

namespace tatter::strip {

struct ContactLaw {
    double thickness = 0;  // m between layers that touch
    double stiffness = 0;  // N/m of one contact
    double inertia = 0;    // N/m: a node's mass over the step squared
    double friction = 0;   // paper on paper
    double floor_friction = 0;
    double skin = 0;  // m that a resting node may stray before neighbours are sought again
};

// A step's motion is given as `moves`: each node's displacement from where the step began.
class Contacts {
public:
    // The share of the thickness by which a contact may ever be pressed in.
    static constexpr double give = 0.19;
    // Paper keeps this share of its distance along the strip, where that is under a thickness.
    static constexpr double neighbourly = 0.75;

    explicit Contacts(const ContactLaw& law) : law_(law) {}

    void set_law(const ContactLaw& law) { law_ = law; }
    // After the nodes have been kept.
    void keep(Archive& archive, const Nodes& nodes);

    // After nodes have been renumbered.
    void forget();
    void begin(const Nodes& nodes, const Surroundings& around, std::span<const Vec2> moves);
    // Adds the pressure and the friction after these moves.
    void press(const Nodes& nodes, std::span<const Vec2> moves, System& system);
    // Changes the moves, if it must, so that nothing crosses or is pressed in by more than `give`.
    // Then it keeps the friction's state, and flags the nodes that touch something.
    void finish(const Nodes& nodes, std::span<Vec2> moves, std::vector<char>& touching);

private:
    // In place of a pair's segment and of its node.
    static constexpr int the_floor = -1;
    static constexpr int the_drum = -1;

    struct Contact {
        NearPair pair;
        double reach = 0;     // m at which it begins to press
        double distance = 0;  // m when the step began
        double force = 0;     // N of pressure when last balanced
        double shear = 0;     // m by which static friction is strained
        bool pressing = false;

        bool is_sound() const { return are_sound(reach, distance, force, shear, pressing); }
    };
    struct Touch {
        double depth = -1;  // m inside the reach
        Vec2 normal;        // toward the node
        Vec2 motion;        // of the node against the other
        double share = 0;   // along the segment
    };

    void cover(const Nodes& nodes, std::span<const Vec2> moves);
    void seek(const Nodes& nodes, std::span<const Vec2> moves);
    void measure_start(const Nodes& nodes);
    double drum_reach(const Nodes& nodes, int segment) const;
    Touch touch(const Contact& contact, const Nodes& nodes, std::span<const Vec2> moves) const;
    double friction_of(const Contact& contact) const;
    bool correct(const Nodes& nodes, std::span<Vec2> moves, bool halt);

    ContactLaw law_;
    Surroundings around_;
    std::vector<Contact> contacts_;  // in order of their pairs
    // The list holds while every node stays within its leash of its post.
    std::vector<Vec2> posts_;
    std::vector<double> leashes_;
    double sought_radius_ = 0;  // the drum's, with its own leash
    bool balanced_ = false;     // whether the moves come from a solve
};

}  // namespace tatter::strip
