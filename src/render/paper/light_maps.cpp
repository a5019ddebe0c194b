#include "render/paper/light_maps.hpp"

namespace tatter::render::paper {

LightMap::LightMap(gpu::Device& device, const ScreenPass& pass, SheetPoint size, int texels,
                   float shift)
    : device_(device),
      pass_(pass),
      grid_(grid_over(size, texels)),
      texel_(max(size[0] / static_cast<float>(grid_[0]), size[1] / static_cast<float>(grid_[1]))),
      receivers_(static_cast<std::size_t>(grid_[0]) * grid_[1]),
      uniforms_(device),
      buffer_(device.create_buffer("receivers", gpu::BufferKind::storage,
                                   receivers_.size() * sizeof(Receiver))),
      texture_(create_target(device, "light map", grid_[0], grid_[1])),
      group_(pass.group({uniforms_.buffer(), buffer_})) {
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
    pass_.draw(commands, frame, group_, texture_);
}

}  // namespace tatter::render::paper
