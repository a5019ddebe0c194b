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

// The WGSL and the bindings that a sheet by itself has in common with a field's. See sheet.wgsl.
std::string shared_wgsl(const Features& features, bool staged);
std::vector<gpu::Binding> sheet_bindings();

struct OwnResources {
    gpu::Buffer look;
    std::array<gpu::Buffer, 2> buffers;
    std::array<gpu::Texture, 2> prints;
    std::array<gpu::Texture, 2> tears;
    gpu::Texture shade;
    gpu::Texture ambient;
};

// The patterns of fibre, formation, age and wrinkles. Each is uploaded when it is first needed.
class Tiles {
public:
    explicit Tiles(gpu::Device& device);

    const gpu::Texture& blank() const { return blank_; }  // for what a sheet does not use
    // In the order of sheet_bindings.
    std::vector<gpu::Resource> resources(const Features& features, const OwnResources& own);

private:
    const gpu::Texture& of(const bake::Raster& raster);

    gpu::Device& device_;
    gpu::Texture blank_;
    std::map<const bake::Raster*, gpu::Texture> textures_;
};

class Programs {
public:
    Programs(gpu::Device& device, const FrameLayouts& frame, bool staged);

    // It is made when it is first needed.
    const gpu::RenderPipeline& pipeline(const Features& features, Part part);
    Tiles& tiles() { return tiles_; }

    const gpu::Layout& sheet_layout() const { return layouts_[sheet_group]; }
    std::span<const ScreenPass> shade_passes() const { return shade_passes_; }
    std::span<const ScreenPass> ambient_passes() const { return ambient_passes_; }

private:
    gpu::Device& device_;
    bool staged_;
    std::vector<gpu::Layout> layouts_;
    std::vector<ScreenPass> shade_passes_;
    std::vector<ScreenPass> ambient_passes_;
    Tiles tiles_;
    std::map<Features, gpu::Shader> shaders_;
    std::map<std::pair<Features, Part>, gpu::RenderPipeline> pipelines_;
};

}  // namespace tatter::render::paper
