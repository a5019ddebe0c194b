// The sheets of a scene and of its field, alike, as pointers see them: after Staging::turn.
#pragma once

#include <optional>

#include "field/place.hpp"
#include "play/pointers.hpp"
#include "play/show.hpp"
#include "scene/state_table.hpp"

namespace tatter {

class RolledPaper;

// A rectangle about a place.
struct Pad {
    Place place;
    Pair size = {};

    Vec3d normal() const { return place.turn * Vec3d{0, 0, 1}; }
    Vec3d point(const Pair& at) const {
        return place.position + (place.turn * Vec3d{at[0], at[1], 0} * place.scale);
    }
    Pair coordinates(const Vec3d& point) const {
        const Vec3d own = ((point - place.position) * place.turn) / place.scale;
        return {own.x, own.y};
    }
    std::optional<Vec3d> meet(const Ray& ray) const;
};

std::optional<Vec3d> meet_plane(const Ray& ray, const Vec3d& point, const Vec3d& normal);

// From a scene's own axes to those in which it is shown.
Mat3d shown_turn(const Scene& scene);

class Targets {
public:
    // Of cloth: its cells alone, its threads if no cell is met, or every thread.
    enum class Detail : std::uint8_t { rough, enough, threads };

    explicit Targets(Show& show) : show_(&show) {}

    Show& show() const { return *show_; }
    World& world() const { return show_->world(); }
    Mat3d turn() const { return shown_turn(show_->scene()); }

    bool has(SheetId sheet) const;
    // As the host has set it, and as it now is.
    const SheetSpec& given(SheetId sheet) const;
    const SheetSpec& now(SheetId sheet) const;
    // Null for a sheet without states, or one that has gone.
    const StateTable* table(SheetId sheet) const;

    // The flat sheet, where it is now.
    Pad pad(SheetId sheet) const;
    Pad pad(const DropZone& zone) const;
    Vec3d probe(SheetId sheet, const Pair& at) const;
    std::optional<Vec3d> handle(int sheet) const;
    // Null unless the scene has that sheet, and it is a strip.
    RolledPaper* strip(SheetId sheet) const;
    Field* field() const { return world().field(); }
    // Null unless the viewer may walk it.
    stage::Stage* stage() const;
    std::optional<Hit> pick(const Ray& ray, Detail detail) const;

    void tell(Event::Kind kind, SheetId sheet, const Pair& at = {}, double value = 0,
              const std::string& name = "") const;

private:
    std::optional<RayHit> pick_sheet(int sheet, const Ray& ray, Detail detail) const;

    Show* show_;
};

// Null if the sheet has none, or deformers take its place.
const shape::Behavior* behavior_of(const SheetSpec& sheet);
// The progress that it is shown with.
double progress_at(const SheetSpec& sheet, double time);

}  // namespace tatter
