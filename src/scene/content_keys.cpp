// The keys of what is seen: content, surface, staging and camera.
#include "scene/blocks.hpp"

namespace tatter::schema {
namespace {

using shape::Edge;

constexpr Range share = {0, 1};
constexpr Range padding = {0, 0.4};
constexpr Range type_size = {8, 256};
constexpr TextRule picture = {.bytes = limits::file_bytes};

Key fit_key(Fit& fit) {
    return named("fit", fit, {{"cover", Fit::cover}, {"contain", Fit::contain}},
                 "Fill the area and crop the picture, or show all of the picture.");
}

Keys type_keys(std::string& font, ColorText& ink, double& size, double& margin) {
    return {
        text("font", font, "Font families in order of preference, as in CSS."),
        color("color", ink, "The ink. The default stands for the stock's own."),
        number("size", &size, "px", type_size, "Size of the type; the long edge is 1024."),
        number("padding", &margin, "", padding, "The margin, as a share of the short edge."),
    };
}

Keys image_keys(ImageContent& image) {
    return {
        text("src", image.src,
             "A PNG, JPEG or WebP file from this file's folder, or a data URI. Empty is bare "
             "stock.",
             picture),
        fit_key(image.fit),
        optional_text("alt", image.alt, "What the picture shows, in words."),
    };
}

Keys text_keys(TextContent& content) {
    return Keys{text("text", content.text, "It wraps, and what overflows is cut.")} +
           type_keys(content.font, content.color, content.size, content.padding) +
           Keys{
               number("weight", &content.weight, "", {100, 900}, "400 is regular, 700 bold."),
               named("align", content.align,
                     {{"left", Align::left}, {"center", Align::center}, {"right", Align::right}},
                     "Where the lines stand across the sheet."),
               named("valign", content.valign,
                     {{"top", VerticalAlign::top}, {"center", VerticalAlign::center}},
                     "Where the block stands down the sheet."),
               number("lineHeight", &content.line_height, "em", {0.8, 3},
                      "Step from line to line."),
               number("tracking", &content.tracking, "em", {-0.1, 0.6},
                      "Space added between letters."),
           };
}

Keys card_keys(CardContent& card) {
    return Keys{
               text("title", card.title, "Set in capitals above the body."),
               text("body", card.body, "The main text."),
               text("note", card.note, "Set small below the body."),
               flag("rule", card.rule, "Draw a hairline under the title."),
               flag("ruled", card.ruled, "Set the body on faint lines."),
               named("align", card.align, {{"left", Align::left}, {"center", Align::center}},
                     "Where the lines stand across the sheet."),
           } +
           type_keys(card.font, card.color, card.size, card.padding);
}

Keys item_keys(ReceiptItem& item) {
    return {
        required(text("name", item.name, "What was bought.")),
        required(number("price", &item.price, "", {-1e12, 1e12}, "Its price before tax.")),
    };
}

Keys receipt_keys(ReceiptContent& receipt) {
    return {
        text("store", receipt.store, "The first line."),
        text("address", receipt.address, "The second line."),
        list("items", items(receipt.items, item_keys), 0, limits::short_list,
             "The lines that are added up."),
        number("taxRate", &receipt.tax_rate, "", share, "Tax as a share of the subtotal."),
        flag("barcode", receipt.barcode, "Print a barcode."),
        optional_text("timestamp", receipt.timestamp, "Without it, the time of the run."),
        text("footer", receipt.footer, "The last line."),
    };
}

Key wash_key(Wash& wash) {
    return group(
        "wash",
        {
            color("color", wash.color, "The first pigment."),
            color("secondary", wash.secondary, "The pigment of every second pool."),
            number("blooms", &wash.blooms, "", {1, 24}, "How many pools there are."),
            number("spread", &wash.spread, "", {0.1, 1}, "Size of the pools."),
            number("bleed", &wash.bleed, "", share, "Softness of their edges."),
            number("intensity", &wash.intensity, "", share, "Strength of the pigment."),
            number("edge", &wash.edge, "", share, "Darkness of the rim where a pool dried."),
            number("granulation", &wash.granulation, "", share, "Speckle of settled pigment."),
            number("seed", &wash.seed, "", {0, 99}, "Chooses the pattern."),
        },
        "Watercolour, under the rest of the content.");
}

Key face_key(const char* name, FaceContent& face, const Keys& more, const char* help) {
    Subject& subject = face.subject;
    return typed(name,
                 {
                     kind<BlankContent>(
                         "blank", subject, [](BlankContent&) { return Keys(); }, "Bare stock."),
                     kind<ImageContent>("image", subject, image_keys, "A picture."),
                     kind<TextContent>("text", subject, text_keys, "A block of text."),
                     kind<CardContent>("card", subject, card_keys,
                                       "A title, a body and a note, centred down the sheet."),
                     kind<ReceiptContent>("receipt", subject, receipt_keys, "A till receipt."),
                 },
                 Keys{optional(face.wash, wash_key)} + more, help);
}

Names<Edge> edge_names() {
    return {
        {"top", Edge::top}, {"right", Edge::right}, {"bottom", Edge::bottom}, {"left", Edge::left}};
}

Key edges_key(std::vector<Edge>& edges) {
    return list("edges",
                values(edges, [](Edge& edge) { return named("", edge, edge_names(), ""); }), 0,
                limits::short_list, "The edges that have it.");
}

Key deckle_key(Deckle& deckle) {
    return group("deckle",
                 {edges_key(deckle.edges),
                  number("roughness", &deckle.roughness, "", share, "How deep the tearing bites.")},
                 "Torn edges, with a band of pale fibre.");
}

Key perforation_key(Perforation& holes) {
    Keys states;
    for (const auto& edge : edge_names()) {
        states.push_back(
            optional(holes.torn[static_cast<std::size_t>(edge.second)], [&](bool& torn) {
                return named(edge.first.c_str(), torn, {{"intact", false}, {"torn", true}},
                             "Without it, intact.");
            }));
    }
    return group(
        "perforation",
        {
            or_word(optional(holes.edges, edges_key), "all"),
            number("holeRadius", &holes.hole_radius, "units", {0.002, 0.1}, "Radius of a hole."),
            number("spacing", &holes.spacing, "units", {0.01, 0.5}, "From one hole to the next."),
            group("state", states, "Whether each edge was cut cleanly or torn from a neighbour."),
        },
        "Half-round holes along the edges, as on a stamp.");
}

Key crease_lines_key(CreaseLines& lines) {
    const auto position = [](double& value) { return number("", &value, "", share, ""); };
    return group("creaseLines",
                 {
                     number("angle", &lines.angle, "degrees", {-360, 360},
                            "Direction of the lines themselves; 0 is level."),
                     list("positions", values(lines.positions, position), 0, limits::creases,
                          "Shares of the way across the sheet."),
                     number("strength", &lines.strength, "", share, "How deep they look."),
                 },
                 "Parallel creases that are shaded but do not bend the sheet.");
}

Key backdrop_key(Backdrop& backdrop) {
    return group(
        "backdrop",
        {
            color("color", backdrop.color, "Its colour."),
            text("image", backdrop.image, "A picture, given as for content; empty is none.",
                 picture),
            fit_key(backdrop.fit),
            number("fade", &backdrop.fade, "", share, "How far the picture fades to the colour."),
            number("blur", &backdrop.blur, "", share, "How far it is out of focus."),
        },
        "What lies behind the sheet.");
}

Keys override_keys(LightOverrides& light) {
    const auto film = [](Film& curve) {
        return named("film", curve,
                     {{"neutral", Film::neutral}, {"agx", Film::agx}, {"filmic", Film::filmic}},
                     "The tone curve.");
    };
    const auto tint = [](ColorText& key) { return color("color", key, "Colour of the key lamp."); };
    return {
        optional_number("exposure", light.exposure, "", {0.1, 4}, "Multiplies all the light."),
        optional(light.film, film),
        optional_number("key", light.key, "", {0, 12}, "Strength of the key lamp."),
        optional(light.color, tint),
        optional_number("direction", light.direction, "degrees", {-180, 180},
                        "Where the key lamp stands: 0 is toward +z, 90 toward +x."),
        optional_number("height", light.height, "degrees", {-30, 89},
                        "Its height above the horizon."),
        optional_number("ambient", light.ambient, "", {0, 2}, "Even light from all around."),
        optional_number("studio", light.studio, "", {0, 3}, "Light from the surroundings."),
        optional_number("haze", light.haze, "", {0, 3}, "Thickens the rig's fog."),
    };
}

}  // namespace

Key content_key(Content& content) {
    const auto back = [](FaceContent& face) {
        return described_elsewhere(face_key("back", face, {}, "What is on the back."),
                                   "It has the keys of `content`, less `back`.");
    };
    return face_key("content", content.front, {optional(content.back, back)},
                    "What is printed or painted on the front.");
}

Key surface_key(FinishSpec& finish) {
    return group(
        "surface",
        {
            optional_number("grain", finish.grain, "", share, "Fibre, in colour and in relief."),
            optional_number("aging", finish.aging, "", share, "Yellowing and rust spots."),
            optional_number("translucency", finish.translucency, "", share,
                            "Light that passes through from behind."),
            optional_number("showThrough", finish.show_through, "", share,
                            "How much of the front shows on the back."),
            optional(finish.deckle, deckle_key),
            optional(finish.perforation, perforation_key),
            optional(finish.crease_lines, crease_lines_key),
        },
        "The finish of paper. A number that is left out is the stock's own.",
        {.misplaced = {{"dieCut", later_key}}});
}

Key staging_key(const char* name, Staging& staging) {
    return group(name,
                 {
                     named("lighting", staging.lighting,
                           {{"studio", Rig::studio},
                            {"window", Rig::window},
                            {"leaves", Rig::leaves},
                            {"goldenhour", Rig::goldenhour},
                            {"noir", Rig::noir},
                            {"nave", Rig::nave},
                            {"raking", Rig::raking},
                            {"lightbox", Rig::lightbox}},
                           "The lighting rig."),
                     number("turn", &staging.turn, "degrees", {-180, 180},
                            "Turns all that is shown about the vertical."),
                     optional(staging.backdrop, backdrop_key),
                     group("light", override_keys(staging.light),
                           "Changes to the rig. A key that is left out is the rig's own."),
                 },
                 "The lighting rig and the backdrop.", {.misplaced = {{"floor", later_key}}});
}

Key camera_key(CameraSpec& camera, const char* unit) {
    constexpr Range place = {-1000, 1000};
    return group("camera",
                 {
                     number("position", &camera.position, unit, place,
                            "Where the camera stands; null frames the sheets."),
                     number("target", &camera.target, unit, place,
                            "The point it looks at; null is the middle of the sheets."),
                     number("up", camera.up, "", place, "The direction that is up in the picture."),
                     number("fieldOfView", &camera.field_of_view, "degrees", {0.1, 160},
                            "Angle from the bottom of the picture to the top."),
                     number("exposure", &camera.exposure, "", {0, 1000},
                            "Multiplies the light before tone mapping."),
                 },
                 "The view in pictures.");
}

}  // namespace tatter::schema
