#include "api/view/framing.hpp"

#include <algorithm>

#include "play/show.hpp"
#include "scene/consistency.hpp"

namespace tatter::api {
namespace {

constexpr int rehearsed_moments = 16;
constexpr double longest_rehearsal = 20;  // s

bool is_posed(const SheetSpec& sheet) {
    return !is_simulated(sheet) && !sheet.strip;
}

// What calls for a new framing when the host changes it: the size, and which behavior.
std::pair<Pair, std::size_t> kind_of(const SheetSpec& sheet) {
    return {sheet.size, sheet.shape.behavior ? sheet.shape.behavior->index() : std::variant_npos};
}

void rehearse_posed(const Scene& scene, Renderer& renderer) {
    Scene posed;
    std::ranges::copy_if(scene.sheets, std::back_inserter(posed.sheets), is_posed);
    if (posed.sheets.empty()) return;
    posed.staging = scene.staging;
    const double seconds = min(scene.seconds, longest_rehearsal);
    posed.timestep = max(seconds / rehearsed_moments, posed.timestep);
    World world(std::move(posed), {});
    for (int moment = 0; moment < rehearsed_moments; ++moment) {
        if (world.step()) renderer.include_in_framing(world.snapshot());
    }
}

}  // namespace

void Framing::follow(const Snapshot& snapshot) {
    if (!started_ || !std::ranges::equal(show_.file().scene.sheets, kinds_, {}, kind_of)) {
        start(snapshot);
    } else if (snapshot.time != time_ && snapshot.time < widens_until_) {
        renderer_.widen_framing(snapshot);
    }
    time_ = snapshot.time;
}

void Framing::start(const Snapshot& snapshot) {
    const Scene& scene = show_.file().scene;
    renderer_.reframe();
    rehearse_posed(scene, renderer_);
    kinds_.clear();
    for (const SheetSpec& sheet : scene.sheets) kinds_.push_back(kind_of(sheet));
    const bool widens = std::ranges::all_of(scene.sheets, &SheetSpec::is_paper) &&
                        !std::ranges::all_of(scene.sheets, is_posed);
    widens_until_ = widens ? snapshot.time + scene.seconds : 0;
    started_ = true;
}

}  // namespace tatter::api
