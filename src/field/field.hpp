// A field in motion. Lengths are metres, in the world as it is shown: after Staging::turn.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "field/place.hpp"
#include "scene/field_spec.hpp"
#include "sheet/field_view.hpp"

namespace tatter {

class Archive;

// What is done to one sheet, beyond its layout.
struct FieldTouch {
    // Takes the place of its paper: shape, size, stock and finish, but not content. A new one for
    // each step is cheap. The sheet keeps its aspect.
    std::shared_ptr<const SheetSpec> paper = {};
    // It is taken this share of the way from its place in the layout to `held`.
    double hold = 0;
    Place held = {};
    Vec3d shift = {};  // added after that
    // In the `sheet` layout, the perforations between it and its neighbours are torn.
    bool torn = false;
    bool hidden = false;
};

struct FieldHit {
    int sheet = 0;
    Pair at = {};         // sheet coordinates
    double distance = 0;  // in lengths of the ray's direction
};

class Field {
public:
    // `turn` is Staging::turn.
    explicit Field(std::shared_ptr<const FieldSpec> spec, double turn = 0);
    ~Field();
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;

    // Returns whether anything may have moved.
    bool step(double seconds);
    // Also undoes drags and touches.
    void reset();
    bool asleep() const;
    // Carries on in another field, keeping the clock, the phase and the touches. Sheets glide to a
    // new layout, and follow one whose options change from moment to moment.
    void change(std::shared_ptr<const FieldSpec> spec, double turn = 0);

    const FieldSpec& spec() const;
    int count() const;
    double phase() const;  // turns

    // A hand holds the phase, and moves it by this much to the viewer's right. The field coasts
    // when it is let go. Neither does anything if the driver is `none`.
    void drag(double metres);
    void let_go();

    // These three throw std::out_of_range for a sheet that the field does not have.
    // Where the layout has the sheet now, without its entrance or its touch.
    Place place(int sheet) const;
    const FieldTouch& touch(int sheet) const;
    void set_touch(int sheet, FieldTouch touch);

    // The nearest sheet along a ray, as it is bent. `except` is left out.
    std::optional<FieldHit> pick(const Vec3d& origin, const Vec3d& direction, int except = -1);
    // Valid until the field next changes.
    const FieldView& view();
    std::uint64_t state_hash();
    // All but the touches, which are for whoever set them to keep.
    void keep(Archive& archive);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tatter
