// The keys of what shapes and moves a sheet: deformers, memory and the strip.
#include "scene/blocks.hpp"
#include "scene/custom_keys.hpp"

namespace tatter::schema {
namespace {

using namespace shape;

constexpr Range share = {0, 1};
constexpr Range angle = {-360, 360};
constexpr Range offset = {-20, 20};

Keys roll_keys(Roll& roll) {
    return {
        number("angle", &roll.angle, "degrees", angle, "Direction in which the sheet winds."),
        number("boundary", &roll.boundary, "units", offset, "Where the winding starts."),
        number("radius", &roll.radius, "units", {0.01, 2}, "Radius of the outer wrap."),
        number("thickness", &roll.thickness, "units", {0, 0.2}, "Gap between wraps."),
    };
}

Keys curl_keys(Curl& curl) {
    return {
        corner_key("corner", curl.corner, "The corner that curls."),
        number("amount", &curl.amount, "", share, "Share of the way to the centre that lifts."),
        number("radius", &curl.radius, "units", {0.02, 1}, "Radius of the curl."),
        number("skew", &curl.skew, "degrees", {-40, 40}, "Turns the curl off the diagonal."),
    };
}

Keys bend_keys(Bend& bend) {
    return {
        number("curvature", &bend.curvature, "1/units", {-4, 4}, "Positive is hollow in front."),
        number("angle", &bend.angle, "degrees", angle, "Direction along which the sheet curves."),
    };
}

Keys line_keys(double& direction, double& distance) {
    return {
        number("angle", &direction, "degrees", angle, "Direction across the line."),
        number("offset", &distance, "units", offset, "Distance of the line from the centre."),
    };
}

Keys fold_keys(Fold& fold) {
    return line_keys(fold.angle, fold.offset) +
           Keys{
               number("foldAngle", &fold.fold_angle, "degrees", {-180, 180},
                      "Positive folds the flap toward the front."),
               number("radius", &fold.radius, "units", {0.005, 0.5}, "Length of the hinge."),
               only_when_true(
                   flag("inMaterial", fold.in_material,
                        "On a simulated sheet the line lies in the material, and moves with it. "
                        "Paperlab refuses this key, so it is written only when true.")),
           };
}

Keys wave_keys(Wave& wave) {
    return {
        number("amplitude", &wave.amplitude, "units", {0, 0.3}, "Height of the wave."),
        number("wavelength", &wave.wavelength, "units", {0.05, 2}, "From crest to crest."),
        number("speed", &wave.speed, "1/s", {0, 3}, "Crests that pass in a second."),
        number("angle", &wave.angle, "degrees", angle, "Direction in which it travels."),
        named("pinnedEdge", wave.pinned_edge,
              {{"none", Edge::none},
               {"top", Edge::top},
               {"bottom", Edge::bottom},
               {"left", Edge::left},
               {"right", Edge::right}},
              "The edge that stays still."),
    };
}

Keys drape_keys(Drape& drape) {
    return {
        number("amplitude", &drape.amplitude, "units", {0, 0.6}, "Depth of the folds."),
        number("folds", &drape.folds, "", {0.5, 16}, "Folds across the width."),
        number("falloff", &drape.falloff, "", {0.3, 4},
               "Depth grows as the distance from the held edge to this power."),
        number("irregular", &drape.irregular, "", share, "How uneven the folds are."),
        number("gather", &drape.gather, "", share, "How much the folds narrow the sheet."),
        named("pinnedEdge", drape.pinned_edge, {{"top", Edge::top}, {"bottom", Edge::bottom}},
              "The edge that is held flat."),
    };
}

Keys crumple_keys(Crumple& crumple) {
    return {
        number("amount", &crumple.amount, "", share, "Depth of the facets."),
        number("scale", &crumple.scale, "1/units", {0.5, 8}, "Facets in a unit of length."),
        number("pull", &crumple.pull, "", share, "How much the sheet draws in."),
        number("seed", &crumple.seed, "", {0, 7}, "Chooses the pattern."),
    };
}

template <class T>
Kind deformer(const char* type, Deformer& field, Keys (*keys_of)(T&), const char* help) {
    const auto wrapped = [&](T& options) {
        return Keys{group("options", keys_of(options), help, {.closed = true})};
    };
    return kind<T>(type, field, wrapped, help);
}

Kind custom_deformer(const DeformerType& type, Deformer& field) {
    const auto spare = std::make_shared<CustomStandIn<Custom, Deformer>>(field, &type);
    const char* const help = type.help.c_str();
    return {
        group(type.name.c_str(), {group("options", spare->keys(), help, {.closed = true})}, help),
        spare};
}

Key entry_key(StackEntry& entry, const Extensions* extensions) {
    Deformer& field = entry.deformer;
    std::vector<Kind> kinds = {
        deformer("roll", field, roll_keys, "Winds the sheet into a spiral."),
        deformer("curl", field, curl_keys, "Lifts a corner round a cylinder."),
        deformer("bend", field, bend_keys, "Bends the whole sheet into an arc."),
        deformer("fold", field, fold_keys, "Folds a flap along a line."),
        deformer("wave", field, wave_keys, "Sends ripples across the sheet."),
        deformer("drape", field, drape_keys, "Hangs the sheet in folds."),
        deformer("crumple", field, crumple_keys, "Breaks the sheet into facets."),
    };
    if (extensions != nullptr) {
        for (const auto& type : extensions->deformers)
            kinds.push_back(custom_deformer(*type, field));
    }
    return typed("", std::move(kinds),
                 {flag("enabled", entry.enabled, "False skips this deformer.")}, "");
}

Keys crease_keys(Crease& crease) {
    return line_keys(crease.angle, crease.offset) +
           Keys{number("depth", &crease.depth, "degrees", {-180, 180},
                       "The angle of fold that is left in it.")};
}

}  // namespace

Key corner_key(const char* name, Corner& corner, const char* help, const Names<Corner>& more) {
    Names<Corner> names = {{"bottom-right", Corner::bottom_right},
                           {"bottom-left", Corner::bottom_left},
                           {"top-left", Corner::top_left},
                           {"top-right", Corner::top_right}};
    names.insert(names.end(), more.begin(), more.end());
    return named(name, corner, names, help);
}

Key deformers_key(ShapeSpec& shape, const Extensions* extensions) {
    const auto entry = [&](StackEntry& one) { return entry_key(one, extensions); };
    return optional(shape.deformers, [&](std::vector<StackEntry>& stack) {
        return list("deformers", values(stack, entry), 0, limits::deformers,
                    "Shapes, applied in order. Even an empty list takes the place of `behavior`. "
                    "Angles run from +x toward +y.");
    });
}

Key memory_key(Memory& memory) {
    return group("memory",
                 {
                     optional_number("set", memory.set, "", share,
                                     "How much of a fold stays; without it, the stock's own."),
                     list("creases", items(memory.creases, crease_keys), 0, limits::creases,
                          "Creases that the sheet starts with. Each bends it and is shaded."),
                 },
                 "What the sheet keeps of its folds.");
}

Key on_twos_key(bool& on_twos) {
    return flag("onTwos", on_twos, "Move in twelve steps a second, as drawn animation does.");
}

Key play_key(bool& play) {
    return flag("play", play, "False holds the behavior at its progress.");
}

Names<Idle> idle_names() {
    return {{"none", Idle::none},     {"float", Idle::floating}, {"tumble", Idle::tumble},
            {"dangle", Idle::dangle}, {"taped", Idle::taped},    {"breeze", Idle::breeze}};
}

Keys strip_keys(StripSpec& strip, Format format) {
    const bool wide = format == Format::tatter;
    Keys keys = {
        number("scroll", &strip.scroll, "units", {-1000, 1000},
               "Paper asked for at the start. Only changes of it count."),
        number("tightness", &strip.tightness, "", share, "A tighter roll has thinner wraps."),
        number("core", &strip.core, "units", wide ? Range{0.001, 10} : Range{0.01, 0.5},
               "Radius of the tube."),
        number("tail", &strip.tail, "units", {0, wide ? 1000.0 : 20},
               "Length that is out at the start."),
        number("perforation", &strip.perforation, "units", wide ? Range{0.005, 50} : Range{0.05, 5},
               "Length of a panel."),
        number("crease", &strip.crease, "", share, "How readily it folds at a perforation."),
        number("stiffness", &strip.stiffness, "", share, "Resistance to bending."),
        number("drag", &strip.drag, "", share, "Resistance of the air."),
        number("gravity", &strip.gravity, "", {0, 2}, "Multiplies its weight."),
        number("floor", &strip.floor, "units", wide ? Range{0.01, 100} : Range{0.1, 30},
               "Drop from the roll's axis to the ground."),
        number("inertia", &strip.inertia, "", share, "How long the roll coasts."),
    };
    const Key feed = ramp("feed", strip.feed, {0, limits::seconds, true}, {-1e6, 1e6},
                          "Scene times and the scroll then, joined by straight lines from "
                          "`scroll` at time 0.");
    if (!wide) {
        keys.push_back(only_if([&strip] { return !strip.feed.empty(); },
                               "has no effect, as it is empty", feed));
        keys.back().help += " Paperlab ignores this key.";
        return keys;
    }
    return keys + Keys{
                      feed,
                      optional_number("layer", strip.layer, "units", {1e-5, 0.5},
                                      "Thickness of one wrap, in place of `tightness`."),
                      number("strength", &strip.strength, "", share,
                             "Strength of a perforation; at 1 it never tears."),
                  };
}

}  // namespace tatter::schema
