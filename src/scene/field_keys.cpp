#include "scene/field_keys.hpp"

#include <nlohmann/json.hpp>

#include "scene/blocks.hpp"

namespace tatter {

std::function<std::string(const FaceContent&)> face_describer() {
    const auto bound = std::make_shared<Content>();
    return [bound, key = schema::content_key(*bound)](const FaceContent& face) {
        bound->front = face;
        return key.value->write().dump(-1, ' ', false, Json::error_handler_t::replace);
    };
}

}  // namespace tatter

namespace tatter::schema {
namespace {

Keys entry_keys(FieldSource::Entry& entry, const Scene& scene) {
    const auto content = [](Content& own) {
        Key key = content_key(own);
        key.help = "Takes the place of its paper's.";
        return described_elsewhere(key, "See the [paper reference](paper-reference.md).");
    };
    return {
        field_paper_key("paper", entry.paper, scene,
                        "Keys to merge over the field's paper, or another preset."),
        optional(entry.content, content),
        optional_number("aspect", entry.aspect, "", {0.02, 50},
                        "Width over height. It keeps its paper's area, but grows no longer."),
        number("bias", &entry.bias, "", {0, 1}, "Multiplies the bias that the layout gives it."),
    };
}

Keys motion_keys(FieldMotion& motion) {
    using Driver = FieldMotion::Driver;
    return {
        named("driver", motion.driver,
              {{"autoplay", Driver::autoplay}, {"drag", Driver::drag}, {"none", Driver::none}},
              "What moves the phase. `autoplay` can be dragged too."),
        number("speed", &motion.speed, "", {-100, 100},
               "Autoplay adds 0.02 times this many turns a second."),
        number("phase", &motion.phase, "turns", {-1e6, 1e6}, "Is added to what the driver gives."),
        number("desync", &motion.desync, "s", {0, 60},
               "The sheets' own clocks differ by up to this, so that they do not move as one."),
    };
}

Keys entrance_keys(FieldEntrance& entrance) {
    using Type = FieldEntrance::Type;
    return {
        named("type", entrance.type,
              {{"rise", Type::rise}, {"scatter", Type::scatter}, {"none", Type::none}},
              "Sheets grow as they rise into place, or fly in from all around."),
        number("stagger", &entrance.stagger, "s", {0, 10},
               "From one sheet to the next. More than 50 sheets share the time of 50."),
        number("duration", &entrance.duration, "s", {0, 60}, "How long each takes."),
    };
}

// Makes the sheets once the keys have been read.
class FieldValue final : public Value {
public:
    FieldValue(const Key& group, FieldSpec& field, const Scene& scene)
        : group_(group.value), field_(&field), scene_(&scene) {}

    Json read(const Json& json, const std::string& path, Reading& reading) const override {
        Json least = group_->read(json, path, reading);
        make_sheets(*field_, path, *scene_, reading);
        return least;
    }
    Json write() const override { return group_->write(); }
    Json json_schema(Unknown unknown) const override { return group_->json_schema(unknown); }
    std::string allowed() const override { return group_->allowed(); }
    Keys keys() const override { return group_->keys(); }

private:
    std::shared_ptr<const Value> group_;
    FieldSpec* field_;
    const Scene* scene_;
};

}  // namespace

Keys field_keys(FieldSpec& field, const Scene& scene) {
    const auto count = [](int& sheets) {
        return number("count", &sheets, "sheets", {1, limits::field_sheets},
                      "How many there are; sheets and pictures repeat to make it up. Without it, "
                      "each is shown once, or the paper twelve times.");
    };
    const auto entry = [&](FieldSource::Entry& one) { return entry_keys(one, scene); };
    const auto source = [](std::string& name) {
        return text("", name, "", {.bytes = limits::file_bytes});
    };
    return {
        field_paper_key("paper", field.source.paper, scene,
                        "What the sheets are. In an object, `base` names a preset to start from."),
        list("sheets", items(field.source.sheets, entry), 0, limits::field_sheets,
             "What sets each sheet apart."),
        list("images", values(field.source.images, source), 0, limits::field_sheets,
             "A picture for each sheet's front. A folder stands for those in it, and "
             "`builtin:prints` for as many different ones as there are sheets."),
        flag("keepAspect", field.source.keep_aspect,
             "A sheet takes the proportions of its picture in `images`."),
        optional(field.count, count),
        layout_key(field.layout, scene.extensions.get()),
        group("motion", motion_keys(field.motion), "How the layout moves.",
              {.shorthand = "driver"}),
        group("entrance", entrance_keys(field.entrance), "How the sheets arrive.",
              {.shorthand = "type"}),
        number("blend", &field.blend, "s", {0, 60}, "How long a change of layout takes."),
        number("resolution", &field.resolution, "pixels", {16, 4096},
               "A picture has at most the square of this many. Many pictures get fewer."),
    };
}

Key field_key(Scene& scene) {
    return optional(scene.field, [&](FieldSpec& field) {
        const Keys placing = {
            number("position", field.position, "m", {-1000, 1000}, "Where the layout's origin is."),
            number("rotation", field.rotation, "degrees", {-360, 360},
                   "Turns about the world's x, then y, then z."),
        };
        Key key = group("field", field_keys(field, scene) + placing,
                        "Many sheets of paper, placed by a layout and not simulated.");
        key.value = std::make_shared<FieldValue>(key, field, scene);
        return described_elsewhere(
            key,
            "It has the keys of a [field file](field-reference.md) from "
            "`paper` to `resolution`, and a sheet's `position` and `rotation`.");
    });
}

}  // namespace tatter::schema
