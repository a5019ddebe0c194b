// A field's shaders, each compiled for the features in use, and its meshes.
#pragma once

#include <map>
#include <tuple>

#include "render/field/field_layer.hpp"
#include "render/field/instances.hpp"
#include "render/paper/programs.hpp"

namespace tatter::render::field {

enum class Part : std::uint8_t {
    shadow,
    face,
    sheer_face,
    diagnostic,
    rim,
    shade,
    smooth_shade,
    ambient
};

class Programs {
public:
    Programs(gpu::Device& device, const FrameLayouts& frame, bool staged, FieldDress dress);

    const gpu::Layout& layout() const { return layouts_[sheet_group]; }
    // From now on the shaders run these kinds of deformer too.
    void include(Kinds kinds);

    // Each instance is a grid with these segments. The sheets' group must have been bound.
    void draw(gpu::Commands& commands, const paper::Features& features, Part part,
              const shape::Segments& segments, std::uint32_t first, std::uint32_t instances);

private:
    struct Mesh {
        gpu::Buffer vertices;
        gpu::Buffer indices;
        std::uint32_t count = 0;
    };

    const gpu::RenderPipeline& pipeline(const paper::Features& features, Part part);
    const Mesh& mesh(const shape::Segments& segments, bool rim);

    gpu::Device& device_;
    bool staged_;
    FieldDress dress_;
    std::vector<gpu::Layout> layouts_;
    Kinds kinds_;
    std::map<paper::Features, gpu::Shader> shaders_;
    std::map<std::pair<paper::Features, Part>, gpu::RenderPipeline> pipelines_;
    std::map<std::pair<shape::Segments, bool>, Mesh> meshes_;
};

}  // namespace tatter::render::field
