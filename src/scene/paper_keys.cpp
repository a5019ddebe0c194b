#include "scene/paper_keys.hpp"

#include "scene/blocks.hpp"
#include "scene/keyframe_keys.hpp"
#include "scene/quality.hpp"
#include "scene/state_keys.hpp"

namespace tatter::schema {
namespace {

constexpr Range share = {0, 1};

Keys meta_keys(PaperMeta& meta) {
    const auto tag = [](std::string& word) { return text("", word, ""); };
    return {
        text("name", meta.name, "A title for people."),
        optional_text("author", meta.author, "Who made the file."),
        text("version", meta.version, "The author's own version of it."),
        list("tags", values(meta.tags, tag), 0, limits::short_list, "Words to find it by."),
    };
}

Keys sheet_keys(PaperSheet& sheet) {
    constexpr Range side = {0, 20, true};
    const auto segments = [](int& count) {
        return number("segments", &count, "", {2, 256},
                      "Cells along each side of the mesh; auto is what the shape needs.");
    };
    return {
        number("width", &sheet.width, "units", side, "Size along x."),
        number("height", &sheet.height, "units", side, "Size along y."),
        number("thickness", &sheet.thickness, "mm", {0, 2}, "Thickness, as seen at the edge."),
        or_word(optional(sheet.segments, segments), "auto"),
        number("cornerRadius", &sheet.corner_radius, "units", {0, 0.5},
               "Kept, but has no effect, as in Paperlab."),
    };
}

Key stock_key(Stock& stock) {
    Names<Stock> names;
    for (const StockLook& look : stock_looks) {
        names.emplace_back(look.name, static_cast<Stock>(names.size()));
    }
    return named("stock", stock, names, "The kind of paper.");
}

Keys cloth_keys(ClothDials& cloth) {
    using Pins = ClothDials::Pins;
    return {
        named("pins", cloth.pins,
              {{"top-edge", Pins::top_edge},
               {"top-corners", Pins::top_corners},
               {"corner", Pins::corner},
               {"none", Pins::none}},
              "What holds the sheet; the one corner is the top left."),
        number("wind", &cloth.wind, "", share, "Strength of the wind."),
        number("stiffness", &cloth.stiffness, "", share, "Resistance to bending."),
        number("gravity", &cloth.gravity, "", {0, 2}, "Multiplies its weight."),
        number("floor", &cloth.floor, "units", {-5, 0}, "The y of the ground."),
    };
}

Key physics_key(PaperFile& paper) {
    const auto simulation = [](std::variant<ClothDials, StripSpec>& field) {
        const auto keys_of_strip = [](StripSpec& strip) {
            return strip_keys(strip, Format::paper);
        };
        return typed("physics",
                     {kind<ClothDials>("cloth", field, cloth_keys, "A sheet that hangs or falls."),
                      kind<StripSpec>("strip", field, keys_of_strip,
                                      "A roll that pays out. It takes no behavior or deformers.")},
                     {}, "An idle motion, or a simulation.");
    };
    return or_words(optional(paper.simulation, simulation),
                    named("", paper.shape.idle, idle_names(), ""));
}

Key extension(Key key) {
    key.help += " Paperlab ignores this key.";
    return key;
}

}  // namespace

Key paper_version_key() {
    return version("paper", limits::paper_version, "The version of the format; without it, 1.");
}

Key paper_key(PaperFile& paper) {
    const auto format_version = [](int& /*only_one*/) { return paper_version_key(); };
    const auto camera = [](PaperCamera& given) { return camera_key(given.view, "units"); };
    return group(
        "",
        {
            extension(optional(paper.format_version, format_version)),
            group("meta", meta_keys(paper.meta), "Facts about the file."),
            group("sheet", sheet_keys(paper.sheet), "The size of the sheet."),
            stock_key(paper.stock),
            content_key(paper.content),
            behavior_key(paper.shape, paper.extensions.get()),
            deformers_key(paper.shape, paper.extensions.get()),
            surface_key(paper.surface),
            memory_key(paper.shape.memory),
            physics_key(paper),
            staging_key("scene", paper.scene),
            on_twos_key(paper.shape.on_twos),
            optional(paper.states, states_key),
            extension(optional(paper.camera, camera)),
            extension(optional(paper.play, play_key)),
            extension(optional(paper.time_scale, time_scale_key)),
            extension(quality_key(paper.quality)),
            extension(keyframes_key(paper.keyframes)),
            extension(pointers_key(paper.pointers, Format::paper)),
        },
        "One sheet of paper. A unit of length is 0.21 m, about a page's width. From the sheet's "
        "centre, x is right, y is up and the front is toward +z.",
        {.misplaced = {
             {"mount", later_key},
             {"seconds", "is not a key, and has no effect: --seconds sets the length of a run"}}});
}

}  // namespace tatter::schema
