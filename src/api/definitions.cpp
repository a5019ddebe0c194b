// Sheets and colliders from structs. They are written into the scene's file, so that they are
// checked, saved and recorded as any others are.
#include <nlohmann/json.hpp>

#include "api/world.hpp"
#include "scene/documents.hpp"
#include "scene/limits.hpp"
#include "world/steering.hpp"

namespace tatter::api {
namespace {

Json json_of(tt_vec3 v, const char* name) {
    return {finite(v.x, name), finite(v.y, name), finite(v.z, name)};
}

Json json_of(const tt_rect& rect) {
    Json corners = Json::array();
    for (const double side : {rect.x0, rect.y0, rect.x1, rect.y1}) {
        corners.push_back(finite(side, "pins"));
    }
    return corners;
}

Json more_keys(const char* text) {
    Json keys;
    try {
        keys = parse_json(text);
    } catch (const InputError& error) {
        throw KeyError("more", error.what());
    }
    if (!keys.is_object()) throw KeyError("more", "must be a JSON object");
    return keys;
}

Json json_of(const tt_sheet_def& def) {
    Json sheet = Json::object();
    sheet["material"]["base"] = text_of(def.material, "material");
    if (finite(def.areal_density, "areal_density") != 0) {
        sheet["material"]["arealDensity"] = def.areal_density;
    }
    sheet["size"] = {finite(def.size.x, "size"), finite(def.size.y, "size")};
    if (def.columns != 0 || def.rows != 0) sheet["grid"] = {def.columns, def.rows};
    sheet["position"] = json_of(def.position, "position");
    sheet["rotation"] = json_of(def.rotation, "rotation");
    sheet["velocity"] = json_of(def.velocity, "velocity");
    for (const tt_rect& pin : items_of(def.pins, def.pin_count, limits::holds, "pins")) {
        sheet["pins"].emplace_back(Json::object())["rect"] = json_of(pin);
    }
    sheet["settle"] = def.settle;
    if (def.more != nullptr) merge_over(sheet, more_keys(def.more), NullKey::replaces);
    return sheet;
}

Json json_of(const tt_collider_def& def) {
    constexpr std::array types = {"plane", "sphere", "capsule", "box"};
    const int type = choice(def.type, TT_BOX, "type");
    Json solid = Json::object();
    solid["type"] = types[type];
    solid["point"] = json_of(def.point, "point");
    if (type == TT_PLANE) solid["normal"] = json_of(def.normal, "normal");
    if (type == TT_SPHERE || type == TT_CAPSULE) solid["radius"] = finite(def.radius, "radius");
    if (type == TT_CAPSULE) {
        solid["from"] = json_of(def.from, "from");
        solid["to"] = json_of(def.to, "to");
    }
    if (type == TT_BOX) {
        solid["size"] = json_of(def.size, "size");
        solid["rotation"] = json_of(def.rotation, "rotation");
    }
    solid["friction"] = finite(def.friction, "friction");
    solid["visible"] = def.visible;
    return solid;
}

Json document_of(const SceneFile& file) {
    if (file.format != Format::tatter) {
        throw Error(TT_UNSUPPORTED, "", "only a .tatter scene can take other sheets and colliders");
    }
    return *file.given;
}

struct ColliderRecord final : Object {
    explicit ColliderRecord(WorldRecord& of) : world(of) {}

    WorldRecord& world;
};

// The world, and the collider's place in its scene.
std::pair<WorldRecord&, int> collider_of(tt_context* tt, tt_collider collider) {
    WorldRecord& record = tt->handles.find<ColliderRecord>(collider.bits, "collider").world;
    const auto index =
        std::ranges::find(record.colliders, collider.bits) - record.colliders.begin();
    if (index >= std::ssize(record.show.scene().colliders)) {
        throw Error(TT_BAD_HANDLE, "collider", "is no longer in the scene");
    }
    return {record, static_cast<int>(index)};
}

tt_collider handle_of(tt_context* tt, tt_world world, std::size_t index) {
    WorldRecord& record = world_of(tt, world);
    record.colliders.resize(max(record.colliders.size(), index + 1));
    std::uint64_t& handle = record.colliders[index];
    if (handle == 0) handle = tt->handles.add(std::make_unique<ColliderRecord>(record), world.bits);
    return {handle};
}

void carry_on_in(tt_context& tt, WorldRecord& record, Json document) {
    Show& show = record.show;
    ++record.touches;
    const std::size_t warned = show.file().warnings.size();
    show.load(with_document(show.file(), std::move(document)));
    const std::vector<std::string>& warnings = show.file().warnings;
    for (std::size_t i = warned; i < warnings.size(); ++i) tt.warn(warnings[i]);
}

}  // namespace

SceneFile open_definition(tt_context& tt, const tt_world_def& def) {
    const auto sheets = items_of(def.sheets, def.sheet_count, limits::sheets, "sheets");
    const auto colliders =
        items_of(def.colliders, def.collider_count, limits::colliders, "colliders");
    const auto add_to = [&](Json document) {
        for (const tt_sheet_def& sheet : sheets) document["sheets"].push_back(json_of(sheet));
        for (const tt_collider_def& solid : colliders) {
            document["colliders"].push_back(json_of(solid));
        }
        return document;
    };
    if (def.source.name != nullptr || def.source.text != nullptr) {
        SceneFile file = open_source(tt, def.source);
        if (sheets.empty() && colliders.empty()) return file;
        return with_document(file, add_to(document_of(file)));
    }
    if (sheets.empty()) throw KeyError("source", "needs a name or text, unless there are sheets");
    Json bare = Json::object();
    bare["tatter"] = limits::format_version;
    const std::string text = add_to(bare).dump(-1, ' ', false, Json::error_handler_t::replace);
    tt_source source = def.source;
    source.text = text.c_str();
    source.text_size = text.size();
    return open_source(tt, source);
}

std::string number_json(double value) {
    return Json(value).dump();
}

}  // namespace tatter::api

using namespace tatter;
using namespace tatter::api;

tt_sheet_def tt_sheet_def_default() {
    tt_sheet_def def = {};
    def.material = "office-paper";
    def.size = {0.210, 0.297};
    return def;
}

tt_collider_def tt_collider_def_default() {
    const ColliderSpec spec;
    const auto vector = [](const Triple& v) { return tt_vec3{v[0], v[1], v[2]}; };
    return {TT_PLANE,          vector(spec.point), vector(spec.normal), spec.radius,
            vector(spec.from), vector(spec.to),    vector(spec.size),   vector(spec.rotation),
            spec.friction,     spec.visible};
}

tt_status tt_sheet_create(tt_context* tt, tt_world world, const tt_sheet_def* def, int* sheet) {
    return guard(tt, [&] {
        if (sheet != nullptr) *sheet = -1;
        WorldRecord& record = world_of(tt, world);
        const Show& show = record.show;
        Json document = document_of(show.file());
        document["sheets"].push_back(json_of(required(def, "def")));
        carry_on_in(*tt, record, std::move(document));
        if (sheet != nullptr) *sheet = static_cast<int>(show.scene().sheets.size()) - 1;
    });
}

tt_status tt_collider_create(tt_context* tt, tt_world world, const tt_collider_def* def,
                             tt_collider* collider) {
    return guard(tt, [&] {
        if (collider != nullptr) *collider = {};
        WorldRecord& record = world_of(tt, world);
        const Show& show = record.show;
        Json document = document_of(show.file());
        document["colliders"].push_back(json_of(required(def, "def")));
        carry_on_in(*tt, record, std::move(document));
        if (collider != nullptr)
            *collider = handle_of(tt, world, show.scene().colliders.size() - 1);
    });
}

tt_status tt_collider_destroy(tt_context* tt, tt_collider collider) {
    return guard(tt, [&] {
        const auto [record, index] = collider_of(tt, collider);
        Json document = document_of(record.show.file());
        document["colliders"].erase(index);
        carry_on_in(*tt, record, std::move(document));
        record.show.world().steering().erase(index);
        record.colliders.erase(record.colliders.begin() + index);
        tt->handles.remove(collider.bits);
    });
}

tt_status tt_world_collider(tt_context* tt, tt_world world, int index, tt_collider* collider) {
    return guard(tt, [&] {
        tt_collider& found = output(collider, "collider");
        const std::size_t count = world_of(tt, world).show.scene().colliders.size();
        found = handle_of(tt, world, index_below(index, count, "index"));
    });
}

tt_status tt_collider_move(tt_context* tt, tt_collider collider, tt_vec3 point, double seconds) {
    return guard(tt, [&] {
        const auto [record, index] = collider_of(tt, collider);
        World& world = record.show.world();
        world.steering().send(world.scene(), index, place(point, "point"), world.time(),
                              duration(seconds, "seconds"));
        ++record.touches;
    });
}

tt_status tt_collider_get_point(tt_context* tt, tt_collider collider, tt_vec3* point) {
    return guard(tt, [&] {
        tt_vec3& told = output(point, "point");
        const auto [record, index] = collider_of(tt, collider);
        World& world = record.show.world();
        told = to_c(world.steering().point(world.scene(), index, world.time()));
    });
}
