#include "render/paper/light_maps.hpp"

namespace tatter::render::paper {

LightMap::LightMap(gpu::Device& device, std::span<const ScreenPass> passes, SheetPoint size,
                   int texels, float shift)
    : device_(device),
      grid_(grid_over(size, texels)),
      texel_(max(size[0] / static_cast<float>(grid_[0]), size[1] / static_cast<float>(grid_[1]))),
      receivers_(static_cast<std::size_t>(grid_[0]) * grid_[1]),
      uniforms_(device),
      buffer_(device.create_buffer("receivers", gpu::BufferKind::storage,
                                   receivers_.size() * sizeof(Receiver))) {
    for (const ScreenPass& pass : passes) {
        std::vector<gpu::Resource> resources = {uniforms_.buffer(), buffer_};
        if (!stages_.empty()) resources.emplace_back(stages_.back().target);
        stages_.push_back(
            {pass, pass.group(resources), create_target(device, "light map", grid_[0], grid_[1])});
    }
    uniforms_.set({static_cast<std::uint32_t>(grid_[0]), texel_, shift});
}

void LightMap::update(const PaperSurface& paper) {
    for (std::size_t i = 0; i < spots_.size(); ++i) {
        const PaperVertex point = spots_[i] ? spots_[i]->on(paper) : PaperVertex{};
        receivers_[i] = {point.position, point.at[0], point.normal, point.at[1]};
    }
    device_.write(buffer_, std::as_bytes(std::span(receivers_)));
}

void LightMap::draw(gpu::Commands& commands, const FrameGroups& frame) const {
    for (const ScreenStage& stage : stages_) stage.draw(commands, frame);
}

}  // namespace tatter::render::paper
