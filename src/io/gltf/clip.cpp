#include "io/gltf/clip.hpp"

#include "io/gltf/field_tracks.hpp"
#include "io/gltf/setting.hpp"
#include "io/gltf/track.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::gltf {
namespace {

void check_size(std::int64_t points, std::int64_t frames) {
    if (points <= most_points) return;
    throw InputError("a glTF clip of " + count_text(frames) + " frames would have about " +
                     count_text(points / frames) + " vertices in each, and the limit is " +
                     count_text(most_points) +
                     " in all; make it shorter, lower its frame rate, or use a coarser grid");
}

std::int64_t points_in(SheetView sheet) {
    const auto* const cloth = std::get_if<const Surface*>(&sheet);
    return cloth != nullptr ? std::ssize((*cloth)->nodes)
                            : std::ssize(std::get<const PaperSurface*>(sheet)->vertices);
}

std::unique_ptr<Track> track_for(const SheetSpec& sheet) {
    if (!sheet.is_paper()) return cloth_track();
    return sheet.strip ? strip_track() : paper_track();
}

}  // namespace

struct Clip::State {
    std::int64_t frames;
    Setting setting;
    std::vector<std::unique_ptr<Track>> tracks = {};
    FieldTracks field = {};
    std::vector<float> times = {};
    double start = 0;
    std::int64_t points = 0;
};

Clip::Clip(const Scene& scene, std::int64_t frames) : state_(new State{frames, Setting(scene)}) {
    if (scene.stage)
        throw KeyError("stage", "cannot be written as glTF, which takes sheets and fields");
    std::int64_t nodes = 0;
    for (const SheetSpec& sheet : scene.sheets) {
        // The grid of other paper is known at the first frame.
        const auto [across, up] =
            sheet.is_paper() ? sheet.grid.value_or(std::array{0, 0}) : node_counts(sheet);
        nodes += std::int64_t{across} * up;
        state_->tracks.push_back(track_for(sheet));
    }
    check_size(nodes * frames, frames);
}

Clip::~Clip() = default;

void Clip::add_frame(double time, const Scene& scene, const Snapshot& snapshot) {
    State& state = *state_;
    if (state.times.empty()) state.start = time;
    const auto moment = static_cast<float>(time - state.start);
    if (!state.times.empty() && moment <= state.times.back()) return;
    const std::vector<PaperSurface> field = state.field.bend(snapshot.field);
    std::int64_t points = 0;
    for (const PaperSurface& sheet : field) points += std::ssize(sheet.vertices);
    for (const SheetView sheet : snapshot.sheets) points += points_in(sheet);
    const std::int64_t taken = std::ssize(state.times);
    const std::int64_t frames = max(state.frames, taken + 1);
    check_size(state.points + (points * (frames - taken)), frames);
    for (std::size_t i = 0; i < max(state.tracks.size(), snapshot.sheets.size()); ++i) {
        if (i >= min(state.tracks.size(), snapshot.sheets.size()) ||
            !state.tracks[i]->takes(scene.sheets[i])) {
            throw KeyError(path_to("sheets", i),
                           "comes, goes, or changes its kind, its yarns or its roll at " +
                               number_text(time) + " s, which glTF cannot follow");
        }
    }
    for (std::size_t i = 0; i < state.tracks.size(); ++i)
        state.tracks[i]->add(scene.sheets[i], snapshot.sheets[i]);
    if (snapshot.field != nullptr) state.field.add(*snapshot.field, field);
    state.points += points;
    state.setting.add(scene, snapshot);
    state.times.push_back(moment);
}

std::string Clip::finish(const Artwork& artwork, double aspect) {
    Output out;
    out.times = state_->times;
    const float share = share_among(state_->tracks.size());
    const Faces bare;
    for (std::size_t i = 0; i < state_->tracks.size(); ++i) {
        state_->tracks[i]->write(out, "sheet" + std::to_string(i),
                                 i < artwork.sheets.size() ? artwork.sheets[i] : bare, share);
    }
    state_->field.write(out, artwork.field.get());
    state_->setting.write(out, aspect);
    return std::move(out.file).finish();
}

}  // namespace tatter::gltf
