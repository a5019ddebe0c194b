// What a tt_world stands for.
#pragma once

#include <tatter/world.h>

#include <memory>
#include <vector>

#include "api/arguments.hpp"
#include "api/context.hpp"
#include "api/pictures.hpp"
#include "play/show.hpp"

namespace tatter::api {

// What a tt_device stands for, as far as a world is concerned.
struct DeviceRecord : Object {
    std::shared_ptr<gpu::Device> device;
};

struct WorldRecord final : Object {
    WorldRecord(tt_context& tt, SceneFile file, const WorldOptions& given)
        : options(given), show(std::move(file), given), pictures(tt, show) {}

    // Throws a KeyError unless the scene has this sheet.
    const SheetSpec& spec(int sheet) const {
        return show.scene().sheets[index_below(sheet, show.scene().sheets.size(), "sheet")];
    }

    WorldOptions options;
    Show show;
    Pictures pictures;
    std::uint64_t touches = 0;  // calls that may have changed it, other than steps

    std::vector<std::uint64_t> colliders;  // by place in the scene; 0 or absent until asked for
    // What the host was last given.
    std::vector<Event> events;
    std::vector<tt_event> shown_events;
    std::unique_ptr<Object> loans;  // meshes and maps
};

inline WorldRecord& world_of(tt_context* tt, tt_world world) {
    return tt->handles.find<WorldRecord>(world.bits, "world");
}

inline WorldRecord& world_to_change(tt_context* tt, tt_world world) {
    WorldRecord& record = world_of(tt, world);
    ++record.touches;
    return record;
}

// Throws a KeyError if the scene has none (mesh.cpp).
const FieldView& field_of(Show& show);

// After a restore: opens the hands of grabs that this world no longer has (sheet.cpp).
void release_orphans(tt_context* tt, tt_world world);

// Reads a scene, with its wear maps and masks, and passes on its warnings (document.cpp).
SceneFile open_source(tt_context& tt, const tt_source& source);
// A file as JSON (document.cpp).
std::string file_text(const SceneFile& file, const tt_detail& detail);
// The source of a definition, with its sheets and colliders added (definitions.cpp).
SceneFile open_definition(tt_context& tt, const tt_world_def& def);
// A number as JSON that reads back exactly (definitions.cpp).
std::string number_json(double value);

}  // namespace tatter::api
