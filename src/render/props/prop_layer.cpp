#include "render/props/prop_layer.hpp"

#include "render/passes.hpp"

namespace tatter::embedded {
extern const std::string_view props_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {
namespace {

constexpr float disc_reach = 3;      // in the subject's radii
constexpr float disc_drop = 0.001f;  // likewise; sheets may lie exactly on the plane

// Mirrors Vertex in props.wgsl.
struct Vertex {
    Vec3f position;
    Vec3f normal;
    Vec3f color;
    Vec3f from_middle;  // of a disc, as a share of its radius
};

class PropLayer : public Layer {
public:
    PropLayer(gpu::Device& device, FrameLayouts layouts, const Props& props, const Subject& framed)
        : device_(device), layouts_(std::move(layouts)), props_(props), framed_(framed) {}

    void follow(const Scene& scene, const Changes& /*changes*/) override {
        const bool staged = scene.staging.has_value();
        if (props_.all().empty() || staged_ == staged) return;
        gpu::RenderPipelineSpec spec;
        spec.label = "props";
        spec.shader = device_.create_shader(
            spec.label,
            (frame_wgsl() + wgsl_constant("STAGED", staged)).append(embedded::props_wgsl));
        spec.vertex_entry = "shadow_vertex";
        spec.layouts = {layouts_.viewer};
        spec.attributes = {3, 3, 3, 3};
        spec.depth = depth_format;
        pipelines_[static_cast<int>(Phase::shadow)] = device_.create_render_pipeline(spec);

        spec.vertex_entry = "prop_vertex";
        spec.fragment_entry = "prop_color";
        spec.layouts = {layouts_.viewer, device_.create_layout(gpu::Stages::render, {}),
                        layouts_.lighting};
        spec.color = hdr_format;
        spec.samples = samples;
        pipelines_[static_cast<int>(Phase::opaque)] = device_.create_render_pipeline(spec);
        spec.blend = true;
        spec.depth_write = false;
        pipelines_[static_cast<int>(Phase::blended)] = device_.create_render_pipeline(spec);
        nothing_ = device_.create_bind_group(spec.layouts[sheet_group], {});
        staged_ = staged;
    }

    // The diagnostic views are of the sheets alone.
    void update(const Snapshot& /*snapshot*/, const Viewer& eye, View view) override {
        vertices_.clear();
        indices_.clear();
        solid_count_ = 0;
        if (view != View::final || props_.all().empty()) return;
        for (const Prop& prop : props_.all()) add(prop.mesh, prop.center, prop.color, 0);
        solid_count_ = static_cast<std::uint32_t>(indices_.size());
        const float reach = disc_reach * framed_.radius();
        for (const Prop& prop : props_.all()) {
            // From behind, a plane would hide everything.
            if (!prop.is_plane || dot(eye.origin - prop.center, prop.normal) <= 0) continue;
            const float height = dot(framed_.center() - prop.center, prop.normal);
            add(plane_mesh(prop.normal, reach),
                framed_.center() - (prop.normal * (height + (disc_drop * framed_.radius()))),
                prop.color, 1 / reach);
        }
        refill(device_, vertex_buffer_, gpu::BufferKind::vertex,
               std::as_bytes(std::span(vertices_)));
        refill(device_, index_buffer_, gpu::BufferKind::index, std::as_bytes(std::span(indices_)));
    }

    void draw(gpu::Commands& commands, Phase phase) override {
        const std::uint32_t first = phase == Phase::blended ? solid_count_ : 0;
        const std::size_t end = phase == Phase::blended ? indices_.size() : solid_count_;
        if (first == end) return;
        commands.use(pipelines_[static_cast<int>(phase)]);
        if (phase != Phase::shadow) commands.bind(sheet_group, nothing_);
        commands.use_mesh(vertex_buffer_, index_buffer_);
        commands.draw_indexed(first, static_cast<std::uint32_t>(end - first));
    }

private:
    void add(const PropMesh& mesh, const Vec3f& center, const Vec3f& color, float per_radius) {
        const auto first = static_cast<std::uint32_t>(vertices_.size());
        for (const auto& [position, normal] : mesh.vertices)
            vertices_.push_back({center + position, normal, color, position * per_radius});
        for (const auto& quad : mesh.quads) {
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(first + quad[corner]);
        }
    }

    gpu::Device& device_;
    FrameLayouts layouts_;
    const Props& props_;
    const Subject& framed_;
    std::optional<bool> staged_;                    // for `pipelines_`, once there are any
    std::array<gpu::RenderPipeline, 3> pipelines_;  // by Phase
    gpu::BindGroup nothing_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;  // the solids, then the discs
    std::uint32_t solid_count_ = 0;
    gpu::Buffer vertex_buffer_;
    gpu::Buffer index_buffer_;
};

}  // namespace

std::unique_ptr<Layer> make_prop_layer(gpu::Device& device, const FrameLayouts& layouts,
                                       const Props& props, const Subject& framed) {
    return std::make_unique<PropLayer>(device, layouts, props, framed);
}

}  // namespace tatter::render
