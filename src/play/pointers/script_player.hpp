// Plays a scene's cues into its gestures.
#pragma once

#include "play/pointers/gestures.hpp"

namespace tatter {

class ScriptPlayer {
public:
    explicit ScriptPlayer(const Targets& targets) : targets_(targets) {}

    // Takes up the script of the show's present file, from where it had got to.
    void read();
    // Cues fall on the nearest step.
    void play(Gestures& gestures, double step);
    bool is_over() const;
    // The least id that the script leaves free, with all above it.
    int free_id() const { return free_id_; }
    void keep(Archive& archive) { archive.keep(played_until_, glides_); }

private:
    struct Due {
        double time = 0;  // s
        std::size_t cue = 0;
    };
    struct Glide {
        std::size_t cue = 0;
        Transition transition;
        std::optional<Vec3d> from;
        std::optional<Aim> to;
        double share = 0;  // that has been played

        bool is_sound() const { return are_sound(transition, from, to, share); }
    };

    Aim aim_through(const Vec3d& point) const;
    std::optional<Aim> aim_of(const Cue& cue, const std::optional<Vec3d>& from) const;
    void advance(Gestures& gestures, Glide& glide, double share) const;
    void finish(Gestures& gestures, Glide& glide) const;

    Targets targets_;
    std::shared_ptr<const PointerScript> script_;
    std::vector<Due> due_;  // in order of time
    int free_id_ = 0;
    double played_until_ = 0;  // s
    std::vector<Glide> glides_;
};

}  // namespace tatter
