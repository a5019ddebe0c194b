// Clips as glTF.
#include <tatter/export.h>

#include "api/world.hpp"
#include "io/gltf/clip.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"
#include "world/pace.hpp"

namespace tatter::api {
namespace {

struct RecordingRecord final : Object {
    explicit RecordingRecord(WorldRecord& of) : world(of), clip(of.show.scene(), 0) {}

    WorldRecord& world;
    gltf::Clip clip;
    std::optional<double> last_time;
};

RecordingRecord& recording_of(tt_context* tt, tt_recording recording) {
    return tt->handles.find<RecordingRecord>(recording.bits, "recording");
}

double within_reason(double value, const char* name) {
    if (finite(value, name) < 0.001 || value > 1000) {
        throw KeyError(name, "must be from 0.001 to 1000");
    }
    return value;
}

void give_file(tt_context& tt, std::string file, const std::uint8_t*& bytes, std::size_t& size) {
    size = file.size();
    bytes = reinterpret_cast<const std::uint8_t*>(tt.give(std::move(file)));
}

}  // namespace
}  // namespace tatter::api

using namespace tatter;
using namespace tatter::api;

tt_export_def tt_export_def_default() {
    return {-1, 30, 16.0 / 9};
}

tt_status tt_world_export_glb(tt_context* tt, tt_world world, const tt_export_def* def,
                              const uint8_t** bytes, size_t* size) {
    return guard(tt, [&] {
        const std::uint8_t*& start = output(bytes, "bytes");
        std::size_t& count = output(size, "size");
        WorldRecord& record = world_of(tt, world);
        const SceneFile& file = record.show.file();
        const double fps = within_reason(required(def, "def").fps, "fps");
        const double aspect = within_reason(def->aspect, "aspect");
        const double seconds =
            finite(def->seconds, "seconds") < 0 ? file.scene.seconds : def->seconds;
        if (seconds > limits::seconds || seconds * fps >= limits::frames) {
            throw KeyError("seconds", "must be at most " + number_text(limits::seconds) +
                                          ", and make at most " + count_text(limits::frames) +
                                          " frames");
        }
        const auto frames = static_cast<std::int64_t>(std::ceil((seconds * fps) - 1e-6)) + 1;
        gltf::Clip clip(file.scene, frames);
        Show show(file, record.options);
        const auto stride = [&] { return step_length(show.scene()) / show.scene().time_scale; };
        double played = 0;
        for (std::int64_t frame = 0; frame < frames; ++frame) {
            const double time = min(static_cast<double>(frame) / fps, seconds);
            while (played + (stride() / 2) < time) {
                played += stride();
                show.step();
            }
            clip.add_frame(time, show.world().scene(), show.world().snapshot());
        }
        give_file(*tt, clip.finish(record.pictures.artwork(), aspect), start, count);
    });
}

tt_status tt_recording_create(tt_context* tt, tt_world world, tt_recording* recording) {
    return guard(tt, [&] {
        tt_recording& made = output(recording, "recording");
        made = {
            tt->handles.add(std::make_unique<RecordingRecord>(world_of(tt, world)), world.bits)};
    });
}

tt_status tt_recording_add_frame(tt_context* tt, tt_recording recording, double seconds) {
    return guard(tt, [&] {
        RecordingRecord& record = recording_of(tt, recording);
        finite(seconds, "seconds");
        if (record.last_time &&
            (seconds <= *record.last_time || seconds > *record.last_time + limits::seconds)) {
            throw KeyError("seconds", "must be after the last frame's, by at most " +
                                          number_text(limits::seconds));
        }
        World& world = record.world.show.world();
        record.clip.add_frame(seconds, world.scene(), world.snapshot());
        record.last_time = seconds;
    });
}

tt_status tt_recording_finish_glb(tt_context* tt, tt_recording recording, double aspect,
                                  const uint8_t** bytes, size_t* size) {
    return guard(tt, [&] {
        const std::uint8_t*& start = output(bytes, "bytes");
        std::size_t& count = output(size, "size");
        RecordingRecord& record = recording_of(tt, recording);
        within_reason(aspect, "aspect");
        if (!record.last_time) throw KeyError("recording", "has no frames");
        give_file(*tt, record.clip.finish(record.world.pictures.artwork(), aspect), start, count);
        tt->handles.remove(recording.bits);
    });
}

tt_status tt_recording_destroy(tt_context* tt, tt_recording recording) {
    return guard(tt, [&] {
        recording_of(tt, recording);
        tt->handles.remove(recording.bits);
    });
}
