// Making, stepping and changing a world.
#include "api/world.hpp"

#include <algorithm>
#include <array>

#include "play/report_text.hpp"
#include "scene/wording.hpp"
#include "sheet/field_view.hpp"
#include "world/drape_cache.hpp"
#include "world/steering.hpp"

namespace tatter::api {
namespace {

constexpr int most_threads_asked = 1024;

BackendOptions backend_of(tt_context& tt, const tt_world_def& def) {
    constexpr std::array backends = {Backend::cpu, Backend::scalar, Backend::gpu};
    BackendOptions options;
    options.backend = backends[choice(def.backend, TT_BACKEND_GPU, "backend")];
    if (def.threads < 0 || def.threads > most_threads_asked) {
        throw KeyError("threads", "must be from 0 to " + count_text(most_threads_asked));
    }
    options.threads = def.threads;
    if (options.backend != Backend::gpu) return options;
    if (!TATTER_GPU) throw Error(TT_UNSUPPORTED, "backend", "this build has no gpu back end");
    options.device = tt.handles.find<DeviceRecord>(def.device.bits, "device").device;
    return options;
}

WorldOptions options_of(tt_context& tt, const tt_world_def& def) {
    WorldOptions options;
    options.solver = backend_of(tt, def);
    if (def.cache_folder != nullptr) options.cache_folder = def.cache_folder;
    const auto drapes = items_of(def.drapes, def.drapes_size, limits::file_bytes, "drapes");
    try {
        options.drapes = std::make_shared<std::vector<Drape>>(
            decode_drapes({reinterpret_cast<const char*>(drapes.data()), drapes.size()}));
    } catch (const InputError& error) {
        throw KeyError("drapes", error.what());
    }
    return options;
}

// The handles of colliders go by place, which means nothing in another list.
void forget_colliders(tt_context& tt, WorldRecord& record) {
    record.show.world().steering() = {};
    for (const std::uint64_t handle : std::exchange(record.colliders, {})) {
        if (handle != 0) tt.handles.remove(handle);
    }
}

void set(tt_context& tt, WorldRecord& record, const std::string& path, const std::string& json) {
    if (path.find('=') != std::string::npos) throw KeyError("path", "must not have an = in it");
    const std::vector<std::string> warned = record.show.file().warnings;
    record.show.set(std::array{path + "=" + json});
    if (path == "colliders") forget_colliders(tt, record);
    const std::vector<std::string>& warnings = record.show.file().warnings;
    if (warnings.size() <= warned.size()) return;
    for (const std::string& warning : warnings) {
        if (std::ranges::find(warned, warning) == warned.end()) tt.warn(warning);
    }
}

}  // namespace
}  // namespace tatter::api

using namespace tatter;
using namespace tatter::api;

tt_world_def tt_world_def_default() {
    return {};
}

tt_status tt_world_create(tt_context* tt, const tt_world_def* def, tt_world* world) {
    return guard(tt, [&] {
        tt_world& made = output(world, "world");
        const WorldOptions options = options_of(*tt, required(def, "def"));
        made = {tt->handles.add(
            std::make_unique<WorldRecord>(*tt, open_definition(*tt, *def), options))};
    });
}

tt_status tt_world_destroy(tt_context* tt, tt_world world) {
    return guard(tt, [&] {
        world_of(tt, world);
        tt->handles.remove(world.bits);
    });
}

tt_status tt_world_step(tt_context* tt, tt_world world, int steps) {
    return guard(tt, [&] {
        Show& show = world_of(tt, world).show;
        duration(steps, "steps");
        for (int step = 0; step < steps; ++step) show.step();
    });
}

tt_status tt_world_update(tt_context* tt, tt_world world, double seconds) {
    return guard(tt, [&] { world_of(tt, world).show.update(duration(seconds, "seconds")); });
}

tt_status tt_world_reset(tt_context* tt, tt_world world) {
    return guard(tt, [&] { world_to_change(tt, world).show.reset(); });
}

tt_status tt_world_get_info(tt_context* tt, tt_world world, tt_world_info* info) {
    return guard(tt, [&] {
        tt_world_info& told = output(info, "info");
        Show& show = world_of(tt, world).show;
        const Scene& scene = show.scene();
        told.time = show.world().time();
        told.timestep = scene.timestep;
        told.seconds = scene.seconds;
        told.steps = show.world().steps();
        told.sheets = static_cast<int>(scene.sheets.size());
        if (scene.field) told.field_sheets = static_cast<int>(field_of(show).sheets.size());
        told.colliders = static_cast<int>(scene.colliders.size());
        told.asleep = show.asleep();
    });
}

tt_status tt_world_report(tt_context* tt, tt_world world, const char** json) {
    return guard(tt, [&] {
        const char*& text = output(json, "json");
        WorldRecord& record = world_of(tt, world);
        text =
            tt->give(report_json(record.show.world().report(), record.options.solver.backend, {}));
    });
}

tt_status tt_world_drapes(tt_context* tt, tt_world world, const uint8_t** bytes, size_t* size) {
    return guard(tt, [&] {
        size_t& count = output(size, "size");
        const uint8_t*& first = output(bytes, "bytes");
        first =
            reinterpret_cast<const uint8_t*>(tt->give(world_of(tt, world).show.world().drapes()));
        count = tt->text.size();
    });
}

tt_status tt_world_save(tt_context* tt, tt_world world, const uint8_t** bytes, size_t* size) {
    return guard(tt, [&] {
        size_t& count = output(size, "size");
        const uint8_t*& first = output(bytes, "bytes");
        const Bytes saved = world_of(tt, world).show.save();
        first = reinterpret_cast<const uint8_t*>(
            tt->give({reinterpret_cast<const char*>(saved.data()), saved.size()}));
        count = saved.size();
    });
}

tt_status tt_world_restore(tt_context* tt, tt_world world, const uint8_t* bytes, size_t size) {
    return guard(tt, [&] {
        WorldRecord& record = world_to_change(tt, world);
        const auto saved = std::as_bytes(items_of(bytes, size, most_checkpoint_bytes, "bytes"));
        try {
            record.show.restore(saved);
        } catch (const InputError& error) {
            throw KeyError("bytes", error.what());
        }
        release_orphans(tt, world);
    });
}

tt_status tt_world_set(tt_context* tt, tt_world world, const char* path, const char* json) {
    return guard(tt, [&] {
        WorldRecord& record = world_to_change(tt, world);
        set(*tt, record, text_of(path, "path"), text_of(json, "json"));
    });
}

tt_status tt_world_set_number(tt_context* tt, tt_world world, const char* path, double value) {
    return guard(tt, [&] {
        WorldRecord& record = world_to_change(tt, world);
        set(*tt, record, text_of(path, "path"), number_json(finite(value, "value")));
    });
}

tt_status tt_world_load(tt_context* tt, tt_world world, const tt_source* source) {
    return guard(tt, [&] {
        WorldRecord& record = world_to_change(tt, world);
        record.show.load(open_source(*tt, required(source, "source")));
        forget_colliders(*tt, record);
    });
}

tt_status tt_world_file(tt_context* tt, tt_world world, tt_detail detail, const char** json) {
    return guard(tt, [&] {
        const char*& text = output(json, "json");
        text = tt->give(file_text(world_of(tt, world).show.file(), detail));
    });
}

tt_status tt_world_events(tt_context* tt, tt_world world, const tt_event** events, size_t* count) {
    return guard(tt, [&] {
        size_t& size = output(count, "count");
        const tt_event*& first = output(events, "events");
        WorldRecord& record = world_of(tt, world);
        record.events = record.show.take_events();
        record.shown_events.clear();
        for (const Event& event : record.events) {
            record.shown_events.push_back({static_cast<tt_event_kind>(event.kind), event.sheet,
                                           event.in_field, event.time, to_c(event.at), event.value,
                                           event.name.c_str()});
        }
        first = record.shown_events.data();
        size = record.shown_events.size();
    });
}
