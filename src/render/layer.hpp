// What the frame asks of each kind of thing that it draws.
#pragma once

#include <cstdint>
#include <string>

#include "gpu/device.hpp"
#include "render/view.hpp"
#include "render/viewer.hpp"
#include "sheet/snapshot.hpp"

namespace tatter::render {

inline constexpr int samples = 4;
inline constexpr gpu::Format hdr_format = gpu::Format::rgba16_float;
inline constexpr gpu::Format depth_format = gpu::Format::depth32_float;

// The frame binds the first and the last, and a layer its own between them. Shadow passes have no
// `lighting`.
enum Group : std::uint8_t { viewer_group, sheet_group, lighting_group };

struct FrameLayouts {
    gpu::Layout viewer;
    gpu::Layout lighting;
};

struct FrameGroups {
    gpu::BindGroup viewer;
    gpu::BindGroup lighting;
};

// The WGSL of those two groups, which a layer puts before its own.
std::string frame_wgsl();

enum class Phase : std::uint8_t {
    shadow,   // depth alone, from a light
    opaque,   // colour, writing depth
    blended,  // premultiplied colour, after everything opaque
};

class Layer {
public:
    Layer() = default;
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    virtual ~Layer() = default;

    // Once a frame, before any pass. It takes the sheets of its own kind.
    virtual void update(const Snapshot& snapshot, const Viewer& eye, View view) = 0;
    // For passes of its own in a lit frame, after the shadow maps and before the picture.
    virtual void prepare(gpu::Commands& /*commands*/, const FrameGroups& /*frame*/) {}
    virtual void draw(gpu::Commands& commands, Phase phase) = 0;
    // Whether it would draw the same sheets differently at a later time.
    virtual bool restless() const { return false; }
};

}  // namespace tatter::render
