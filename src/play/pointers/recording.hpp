// What a host's pointers have done, as cues for a script.
#pragma once

#include "scene/load.hpp"
#include "scene/pointer_script.hpp"

namespace tatter {

class Recording {
public:
    struct Entry {
        Cue::Action action = Cue::Action::move;
        int id = 0;
        double time = 0;  // s
        Ray ray = {};
        double delta = 0;
        SheetId sheet = {};
        std::string state = {};
        Button key = Button::up;
        bool pressed = true;
    };

    // With `supersedes`, it takes the place of the same pointer's move just before it.
    void add(Entry entry, bool supersedes = false);
    // The show has jumped to a state that no script leads to.
    void break_off() { broken_ = true; }
    // The file in its own format, for a run of this length. Throws InputError if that cannot be
    // had.
    std::string text(const SceneFile& file, double seconds) const;

private:
    std::vector<Entry> entries_;
    bool full_ = false;
    bool broken_ = false;
};

}  // namespace tatter
