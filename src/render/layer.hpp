// What the frame asks of each kind of thing that it draws.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/device.hpp"
#include "render/view.hpp"
#include "render/viewer.hpp"
#include "sheet/artwork.hpp"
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

// What is new in a live scene. See Revisions.
struct Changes {
    bool look = false;  // also with every new cast
    bool cast = false;
    bool artwork = false;
    bool backdrop = false;
    std::vector<std::size_t> faces = {};  // the sheets whose pictures differ
};

// Bare if the artwork does not reach that sheet.
const Faces& faces_of(const Artwork& artwork, std::size_t sheet);

// It compiles nothing until a scene needs it.
class Layer {
public:
    Layer() = default;
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    virtual ~Layer() = default;

    // Before the first frame, and whenever the scene changes, which may be at every frame.
    virtual void follow(const Scene& scene, const Changes& changes) = 0;
    // Once a frame, before any pass. It takes the sheets of its own kind.
    virtual void update(const Snapshot& snapshot, const Viewer& eye, View view) = 0;
    // For passes of its own in a lit frame, after the shadow maps and before the picture.
    virtual void prepare(gpu::Commands& /*commands*/, const FrameGroups& /*frame*/) {}
    virtual void draw(gpu::Commands& commands, Phase phase) = 0;
    // Whether it would draw the same sheets differently at a later time.
    virtual bool restless() const { return false; }
};

}  // namespace tatter::render
