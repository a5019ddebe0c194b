// The keys of the behaviors.
#include "scene/blocks.hpp"
#include "scene/custom_keys.hpp"

namespace tatter::schema {
namespace {

using namespace shape::behavior;
using shape::Corner;
using shape::Edge;

Key dial(const char* name, double& field, const char* help) {
    return number(name, &field, "", {0, 1}, help);
}

Key corner_or_auto(const char* name, Corner& corner, const char* help) {
    return corner_key(name, corner, help, {{"auto", Corner::automatic}});
}

Keys peel_keys(Peel& peel) {
    return {
        dial("progress", peel.progress, "How far it has peeled."),
        corner_or_auto("corner", peel.corner, "The corner that lifts; auto is bottom-right."),
        number("radius", &peel.radius, "units", {0.05, 0.6}, "Radius of the curl at the start."),
    };
}

Keys flip_keys(Flip& flip) {
    return {
        dial("progress", flip.progress, "How far the page has turned."),
        named("spine", flip.spine, {{"left", Edge::left}, {"right", Edge::right}},
              "The edge that is bound."),
        number("radius", &flip.radius, "units", {0.1, 0.8}, "Radius of the turn."),
    };
}

Keys letter_fold_keys(LetterFold& fold) {
    return {
        dial("progress", fold.progress, "How far it is folded."),
        dial("crease", fold.crease, "How round the folds are."),
    };
}

Keys hang_keys(Hang& hang) {
    return {
        dial("wind", hang.wind, "Strength of the ripples."),
        dial("sag", hang.sag, "How much it curves from top to bottom."),
    };
}

Keys fly_keys(Fly& fly) {
    return {
        dial("flutter", fly.flutter, "Strength of the ripples."),
        dial("curve", fly.curve, "How much it curves from side to side."),
    };
}

Keys fall_keys(Fall& fall) {
    return {
        dial("flutter", fall.flutter, "Strength of the ripples."),
        dial("curl", fall.curl, "How far the top right corner lifts."),
    };
}

Keys carry_keys(Carry& carry) {
    return {
        dial("drive", carry.drive, "How fast it is carried."),
        corner_or_auto("grab", carry.grab, "The corner that is held; auto is top-left."),
        dial("stiffness", carry.stiffness, "A stiffer sheet droops less."),
        dial("flutter", carry.flutter, "Strength of the ripples."),
        dial("lag", carry.lag, "How far its heading trails a drag."),
    };
}

Keys flight_keys(Flight& flight) {
    return {
        dial("tumble", flight.tumble, "How much it turns over."),
        number("wind", flight.wind, "", {-2, 2}, "The wind along x, y and z."),
        dial("gustiness", flight.gustiness, "How much the wind varies."),
        named("path", flight.path, {{"drift", Flight::Path::drift}, {"loop", Flight::Path::loop}},
              "Drift with the wind, or fly a closed loop."),
        flag("respawn", flight.respawn, "A drift that leaves the range returns on the far side."),
        number("range", &flight.range, "units", {0.5, 12}, "How far it goes from the centre."),
    };
}

Keys crumple_keys(Crumple& crumple) {
    return {
        dial("progress", crumple.progress, "How far it is crushed."),
        dial("coarseness", crumple.coarseness, "Higher makes more and smaller facets."),
        dial("ball", crumple.ball, "How much it closes up."),
        number("seed", &crumple.seed, "", {0, 7}, "Chooses the pattern."),
    };
}

Keys settle_keys(Settle& settle) {
    return {
        dial("relax", settle.relax, "How flat it has sunk."),
        dial("lift", settle.lift, "How far the corner stands up."),
        corner_key("corner", settle.corner, "The corner that stands up."),
        dial("slack", settle.slack, "Height of the swell across it."),
    };
}

Keys ribbon_keys(Ribbon& ribbon) {
    return {
        dial("curl", ribbon.curl, "How sharply it turns at the floor."),
        number("pool", &ribbon.pool, "", {0, 0.5}, "Share of the length that lies on the floor."),
        dial("drape", ribbon.drape, "Depth of the folds."),
    };
}

Keys unroll_keys(Unroll& unroll) {
    return {
        dial("progress", unroll.progress, "How much is paid out."),
        dial("tightness", unroll.tightness, "A tighter roll has thinner wraps."),
        dial("sway", unroll.sway, "How much the roll rocks."),
        named("from", unroll.from, {{"bottom", Edge::bottom}, {"top", Edge::top}},
              "The end that is rolled."),
        number("core", &unroll.core, "units", {0.005, 0.5}, "Radius of the tube."),
        number("tail", &unroll.tail, "units", {0, 20}, "Length that is out at no progress."),
        optional_number("floor", unroll.floor, "units", {0.1, 50},
                        "Drop from the roll to where the paper lands."),
        flag("fixed", unroll.fixed, "The roll stays in place and the paper travels."),
    };
}

Kind custom_behavior(const shape::BehaviorType& type, shape::Behavior& field) {
    const auto spare = std::make_shared<CustomStandIn<Custom, shape::Behavior>>(field, &type);
    return {group(type.name.c_str(), spare->keys(), type.help.c_str()), spare};
}

Key any_behavior(shape::Behavior& field, const Extensions* extensions) {
    std::vector<Kind> kinds = {
        kind<Peel>("peel", field, peel_keys, "A corner peels up."),
        kind<Flip>("flip", field, flip_keys, "A page turns."),
        kind<LetterFold>("letter-fold", field, letter_fold_keys, "A letter folds in three."),
        kind<Hang>("hang", field, hang_keys, "A poster hangs in a draught."),
        kind<Fly>("fly", field, fly_keys, "A sheet flutters in the air."),
        kind<Fall>("fall", field, fall_keys, "A sheet ripples as if falling."),
        kind<Carry>("carry", field, carry_keys, "A sheet droops from one corner."),
        kind<Flight>("flight", field, flight_keys, "A sheet travels on the wind."),
        kind<Crumple>("crumple", field, crumple_keys, "A sheet is crushed."),
        kind<Settle>("settle", field, settle_keys, "A sheet lies not quite flat."),
        kind<Ribbon>("ribbon", field, ribbon_keys, "A long strip hangs and pools."),
        kind<Unroll>("unroll", field, unroll_keys, "A roll pays out."),
    };
    if (extensions != nullptr) {
        for (const auto& type : extensions->behaviors)
            kinds.push_back(custom_behavior(*type, field));
    }
    return typed(
        "behavior", std::move(kinds), {},
        "A ready-made motion. The first key of each type is the progress that playback moves.");
}

}  // namespace

Key behavior_key(shape::ShapeSpec& shape, const Extensions* extensions) {
    return optional(shape.behavior,
                    [&](shape::Behavior& field) { return any_behavior(field, extensions); });
}

}  // namespace tatter::schema
