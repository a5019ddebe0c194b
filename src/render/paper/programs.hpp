// What all the sheets of paper share: shaders, each compiled for the features in use, and tiles.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "render/bake/raster.hpp"
#include "render/passes.hpp"
#include "shape/program.hpp"

namespace tatter::render::paper {

struct Features {
    Stock stock = Stock::printer;
    bool front_printed = false;
    bool back_printed = false;
    bool cut = false;  // by a deckle or a perforated edge
    bool torn = false;
    bool slit = false;
    bool aged = false;
    bool wrinkled = false;
    bool crumpled = false;           // by the simulation
    std::vector<shape::Kind> stack;  // whose normals are found at every pixel; empty for none

    auto tied() const {
        return std::tie(stock, front_printed, back_printed, cut, torn, slit, aged, wrinkled,
                        crumpled, stack);
    }
    bool operator<(const Features& other) const { return tied() < other.tied(); }
};

enum class Part : std::uint8_t { shadow, face, sheer_face, diagnostic, rim };

class Programs {
public:
    Programs(gpu::Device& device, const FrameLayouts& frame, bool staged);

    // These two make what is asked for when it is first needed.
    const gpu::RenderPipeline& pipeline(const Features& features, Part part);
    const gpu::Texture& tile(const bake::Raster& raster);

    const gpu::Layout& sheet_layout() const { return layouts_[sheet_group]; }
    const gpu::Texture& blank() const { return blank_; }  // for what a sheet does not use
    std::span<const ScreenPass> shade_passes() const { return shade_passes_; }
    std::span<const ScreenPass> ambient_passes() const { return ambient_passes_; }

private:
    gpu::Device& device_;
    bool staged_;
    std::vector<gpu::Layout> layouts_;
    std::vector<ScreenPass> shade_passes_;
    std::vector<ScreenPass> ambient_passes_;
    gpu::Texture blank_;
    std::map<Features, gpu::Shader> shaders_;
    std::map<std::pair<Features, Part>, gpu::RenderPipeline> pipelines_;
    std::map<const bake::Raster*, gpu::Texture> tiles_;
};

}  // namespace tatter::render::paper
