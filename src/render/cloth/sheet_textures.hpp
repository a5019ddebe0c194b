// One sheet's textures, kept up to date with its crossings.
#pragma once

#include <array>
#include <vector>

#include "gpu/device.hpp"
#include "render/cloth/interlacing.hpp"
#include "sheet/surface.hpp"

namespace tatter::render {

class SheetTextures {
public:
    SheetTextures(gpu::Device& device, const gpu::Layout& layout, const Surface& surface,
                  bool diagnostic);

    // Whether these textures can serve a surface, once updated.
    bool suit(const Surface& surface, bool diagnostic) const;
    // Bakes the tiles in which the crossings differ from those last seen.
    void update(gpu::Device& device, const Surface& surface);

    const Interlacing& interlacing() const { return interlacing_; }
    const gpu::BindGroup& group() const { return group_; }

private:
    std::vector<bool> changed_tiles(const Surface& surface) const;

    Surface seen_;  // without its nodes
    bool diagnostic_;
    std::array<int, 2> tiles_;
    Interlacing interlacing_;
    gpu::Texture look_;
    gpu::Texture state_;  // a single texel unless `diagnostic_`
    gpu::BindGroup group_;
};

}  // namespace tatter::render
