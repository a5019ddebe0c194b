// What pointers have made of each sheet: its state, where it was carried, and its dragged progress.
#pragma once

#include <map>

#include "play/pointers/targets.hpp"
#include "play/states/carried.hpp"
#include "play/states/machine.hpp"

namespace tatter {

class Touches {
public:
    explicit Touches(const Targets& targets) : targets_(targets) {}

    // Empty for a sheet without states.
    std::string state(SheetId sheet) const;
    // Returns whether the sheet's state has a way out on that trigger.
    bool fire(SheetId sheet, Trigger trigger);
    // The sheet must have states.
    void go(SheetId sheet, const std::string& name);

    void pick_up(SheetId sheet, const Vec3d& grip);
    // Null unless the sheet has left its place.
    Carried* carried(SheetId sheet);
    // Where the hand is: on a zone, on top of those already there, or else where it is.
    void put_down(SheetId sheet, const DropZone* zone);
    // It lasts until the host sets another progress, or `play`.
    void set_progress(int sheet, double progress);

    // Through the step that is about to be taken. Returns whether the overlay changed.
    bool advance(double step);
    // For the sheets of a scene. Those of a field are touched directly.
    Overlay overlay(const SceneFile& file) const;
    void follow_file();
    bool at_rest() const;
    void keep(Archive& archive) {
        archive.keep(touches_, time_, placed_);
        Archive::check(is_count(placed_));
    }

private:
    struct Dragged {
        double progress = 0;
        double given = 0;  // the file's progress and `play` at the time
        bool played = false;

        bool is_sound() const { return are_sound(progress, given, played); }
        bool holds_for(const SheetSpec& sheet) const {
            return given == progress_at(sheet, 0) && played == sheet.shape.play;
        }
    };
    struct Touch {
        StateMachine machine;
        std::optional<Carried> carried = {};
        std::optional<Dragged> dragged = {};
        bool torn = false;
        bool stops_play = false;
        bool stale = true;

        void keep(Archive& archive) {
            archive.keep(machine, carried, dragged, torn, stops_play, stale);
        }
    };

    Touch& touch(SheetId sheet);
    void advance(SheetId sheet, Touch& touch, double step);
    // Null if it is the paper as the field has it.
    std::shared_ptr<const SheetSpec> paper_of(const SheetSpec& given, const Touch& touch) const;
    void show_in_field(int sheet, const Touch& touch, std::shared_ptr<const SheetSpec> paper) const;

    Targets targets_;
    std::map<SheetId, Touch> touches_;
    double time_ = 0;  // s that the touches have reached
    int placed_ = 0;
};

}  // namespace tatter
