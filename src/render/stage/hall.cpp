#include "render/stage/hall.hpp"

#include <cmath>
#include <optional>

#include "render/bake/tiles.hpp"
#include "render/field/field_layer.hpp"
#include "render/stage/architecture.hpp"
#include "render/stage/figure.hpp"
#include "render/stage/grade.hpp"
#include "render/stage/light.hpp"
#include "scene/field_spec.hpp"

namespace tatter::embedded {
extern const std::string_view banner_wgsl;
extern const std::string_view hall_wgsl;
extern const std::string_view shafts_wgsl;
extern const std::string_view shell_wgsl;
extern const std::string_view smooth_wgsl;
extern const std::string_view solids_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {
namespace {

using gpu::Binding;

constexpr int shadow_side = 1024;
constexpr int most_shaft_rows = 360;
constexpr int most_mirror_rows = 360;

// See banner.wgsl: for each banner where its offsets start, or 0, and then the offsets.
constexpr std::size_t stir_floats =
    limits::banners + (limits::stirred_banners * sizeof(stage::Stir::offsets) / sizeof(float));

std::string with_hall(std::string_view wgsl) {
    return std::string(embedded::hall_wgsl).append(wgsl);
}

std::string banner_source() {
    return wgsl_constant("STIR_COLUMNS", stage::stir_columns) +
           wgsl_constant("STIR_ROWS", stage::stir_rows) + with_hall(embedded::banner_wgsl);
}

// From under the ground, and upside down, so that faces keep their winding.
Viewer mirrored(Viewer eye) {
    for (Vec3f* const vector : {&eye.origin, &eye.x, &eye.y, &eye.z}) vector->y = -vector->y;
    eye.y = -eye.y;
    return eye;
}

struct Mesh {
    gpu::Buffer vertices;
    gpu::Buffer indices;
    std::uint32_t count = 0;

    void fill(gpu::Device& device, const hall::Solids& solids) {
        refill(device, vertices, gpu::BufferKind::vertex,
               std::as_bytes(std::span(solids.vertices)));
        refill(device, indices, gpu::BufferKind::index, std::as_bytes(std::span(solids.indices)));
        count = static_cast<std::uint32_t>(solids.indices.size());
    }
};

// What the architecture and the plan were made from.
struct Blueprint {
    WalkSpec path;
    RoomSpec room;
    SuspensionSpec suspension;
    double beyond = 0;
    std::uint64_t hanging = 0;

    bool operator==(const Blueprint&) const = default;
};

// All whose size follows the picture's.
struct Targets {
    gpu::Texture graded;
    gpu::Texture radiance;
    Viewpoint mirror;
    gpu::Texture mirror_sampled;
    gpu::Texture mirror_picture;
    ScreenStage streaks;
    ScreenStage shafts;
    ScreenStage smooth_shafts;
    hall::Grade grade;
};

}  // namespace

class Hall::State {
public:
    State(gpu::Device& device, const gpu::Layout& viewer, const Artwork& artwork)
        : device_(device),
          plain_{viewer, device.create_layout(gpu::Stages::render,
                                              {Binding::uniform, Binding::read_only_storage})},
          lit_{viewer,
               device.create_layout(
                   gpu::Stages::render,
                   {Binding::uniform, Binding::read_only_storage, Binding::depth_texture,
                    Binding::depth_texture, Binding::comparison_sampler, Binding::sampler,
                    Binding::sampler, Binding::texture, Binding::texture, Binding::texture})},
          mirror_layout_(device.create_layout(gpu::Stages::render, {Binding::texture})),
          light_(device),
          stirs_(
              device.create_buffer("stirs", gpu::BufferKind::storage, stir_floats * sizeof(float))),
          key_(device, plain_, shadow_side, shadow_side, 1),
          solid_depths_(create_target(device, "depth", shadow_side, shadow_side, depth_format)),
          clouds_(bake::upload(device, "clouds", bake::cloud_tile(), gpu::Format::rgba8)),
          clamped_(device.create_sampler({})),
          plain_group_(device.create_bind_group(plain_.lighting, {light_.buffer(), stirs_})),
          no_mirror_(device.create_bind_group(mirror_layout_, {clouds_})),
          banners_(make_field_layer(device, lit_, artwork, {banner_source(), plain_.lighting})) {
        create_pipelines();
    }

    void follow(const Scene& scene, const RigLight& rig, const Changes& changes) {
        rig_ = rig;
        haze_ = scene.staging ? scene.staging->light.haze.value_or(1) : 1;
        const SheetSpec& paper = scene.field->papers.front();
        const StockLook& stock = look_of(paper.material.stock.value_or(Stock::printer));
        sheerness_ =
            static_cast<float>(0.4 * paper.finish.translucency.value_or(stock.translucency));
        banners_->follow(scene, changes);
    }

    void record(gpu::Commands& commands, const Snapshot& snapshot, const Canvas& canvas) {
        const StageView& stage = *snapshot.stage;
        Targets& targets = targets_for(canvas.radiance);
        update(snapshot, canvas.eye, targets);
        const FrameGroups plain = {canvas.main.group, plain_group_};

        draw_depths(commands, key_.group, key_.depth, true, false);
        draw_depths(commands, key_.group, solid_depths_, false, true);
        targets.shafts.draw(commands, {canvas.main.group, lit_group_});
        targets.smooth_shafts.draw(commands, plain);
        const GroundSpec& ground = stage.spec->ground;
        if (ground.enabled && ground.polish > 0 && !canvas.transparent) {
            commands.begin_render(
                {targets.mirror_sampled, targets.mirror_picture, targets.mirror.depth});
            draw_hall(commands, targets.mirror.group, no_mirror_, true);
            targets.streaks.draw(commands, plain);
        }
        commands.begin_render({canvas.sampled, targets.radiance, canvas.main.depth});
        draw_hall(commands, canvas.main.group, mirror_group_, !canvas.transparent);
        if (const gpu::Texture* const depths = targets.grade.depths())
            draw_depths(commands, canvas.main.group, *depths, true, true);
        targets.grade.record(commands, plain);
    }

private:
    void create_pipelines() {
        gpu::RenderPipelineSpec spec;
        spec.label = "hall";
        spec.shader =
            device_.create_shader(spec.label, frame_wgsl() + with_hall(embedded::solids_wgsl));
        spec.vertex_entry = "solid_depth";
        spec.layouts = {lit_.viewer};
        spec.attributes = {3, 3, 3, 2};
        spec.depth = depth_format;
        solid_depth_ = device_.create_render_pipeline(spec);

        spec.vertex_entry = "solid_vertex";
        spec.fragment_entry = "solid_color";
        spec.layouts = {lit_.viewer, mirror_layout_, lit_.lighting};
        spec.color = hdr_format;
        spec.samples = samples;
        solid_color_ = device_.create_render_pipeline(spec);

        spec.shader =
            device_.create_shader(spec.label, frame_wgsl() + with_hall(embedded::shell_wgsl));
        spec.vertex_entry = "shell_vertex";
        spec.fragment_entry = "shell_color";
        spec.attributes = {};
        spec.depth_write = false;
        shell_ = device_.create_render_pipeline(spec);
    }

    Targets& targets_for(const gpu::Texture& graded) {
        if (targets_ && targets_->graded.native == graded.native) return *targets_;
        const auto reduced = [&](const char* label, int most_rows, int sample_count = 1) {
            const int rows = clamp(graded.spec.height / 2, 1, most_rows);
            const int columns = max(graded.spec.width * rows / graded.spec.height, 1);
            return create_target(device_, label, columns, rows, hdr_format, sample_count);
        };
        const auto smoothed = [&](const char* entry, const gpu::Texture& rough) {
            const ScreenPass pass(device_, plain_, std::string(embedded::smooth_wgsl), entry,
                                  {Binding::texture, Binding::sampler});
            return ScreenStage{pass, pass.group({rough, clamped_}),
                               create_target(device_, entry, rough.spec.width, rough.spec.height)};
        };
        const gpu::Texture radiance =
            create_target(device_, "hall", graded.spec.width, graded.spec.height);
        const gpu::Texture mirror = reduced("mirror", most_mirror_rows);
        const gpu::Texture shafts = reduced("shafts", most_shaft_rows);
        const ScreenPass march(device_, lit_, with_hall(embedded::shafts_wgsl), "shafts", {});
        Targets& targets = targets_.emplace(
            Targets{graded,
                    radiance,
                    {device_, lit_, mirror.spec.width, mirror.spec.height, samples},
                    reduced("mirror samples", most_mirror_rows, samples),
                    mirror,
                    smoothed("streaked", mirror),
                    {march, march.group({}), shafts},
                    smoothed("block_mean", shafts),
                    {device_, plain_, radiance, graded}});
        mirror_group_ = device_.create_bind_group(mirror_layout_, {targets.streaks.target});
        lit_group_ = {};
        return targets;
    }

    void update(const Snapshot& snapshot, const Viewer& eye, Targets& targets) {
        const StageView& stage = *snapshot.stage;
        const StageSpec& spec = *stage.spec;
        Blueprint blueprint = {spec.path, spec.room, spec.suspension, spec.source.beyond,
                               stage.hanging};
        if (blueprint != blueprint_) {
            architecture_.fill(device_, hall::architecture_of(stage));
            const hall::Plan plan = hall::plan_of(stage);
            plan_ = bake::upload(device_, "plan", plan.raster, hdr_format, bake::Levels::one);
            plan_frame_ = plan.frame;
            blueprint_ = std::move(blueprint);
            lit_group_ = {};
        }
        if (!lit_group_) {
            lit_group_ = device_.create_bind_group(
                lit_.lighting, {light_.buffer(), stirs_, key_.depth, solid_depths_,
                                device_.create_sampler({.compare = true}), clamped_,
                                device_.create_sampler({.repeat = true}), plan_, clouds_,
                                targets.smooth_shafts.target});
        }
        hall::Solids figure;
        if (stage.figure) hall::add_figure(figure, spec.figure, *stage.figure);
        figure_.fill(device_, figure);

        hall::Light light = hall::light_of(stage, rig_, haze_, snapshot.time);
        light.plan = plan_frame_;
        light.sheerness = sheerness_;
        light_.set(light);
        key_.viewer.set(light.key_view);
        targets.mirror.viewer.set(mirrored(eye));
        targets.grade.update(stage, eye, rig_.exposure, snapshot.time);
        write_stirs(stage);
        banners_->update(snapshot, eye, View::final);
    }

    void write_stirs(const StageView& stage) {
        std::vector<float> floats(limits::banners);
        for (const stage::Stir& stir : stage.stirs) {
            floats[stir.banner] = static_cast<float>(floats.size());
            for (const Vec3f& offset : stir.offsets)
                floats.insert(floats.end(), {offset.x, offset.y, offset.z});
        }
        device_.write(stirs_, std::as_bytes(std::span(floats)));
    }

    void draw_solids(gpu::Commands& commands, const gpu::RenderPipeline& pipeline) const {
        commands.use(pipeline);
        for (const Mesh* const mesh : {&figure_, &architecture_}) {
            if (mesh->count == 0) continue;
            commands.use_mesh(mesh->vertices, mesh->indices);
            commands.draw_indexed(0, mesh->count);
        }
    }

    void draw_depths(gpu::Commands& commands, const gpu::BindGroup& viewer,
                     const gpu::Texture& depths, bool banners, bool solids) const {
        commands.begin_render({{}, {}, depths});
        commands.bind(viewer_group, viewer);
        commands.bind(lighting_group, plain_group_);
        if (banners) banners_->draw(commands, Phase::shadow);
        if (solids) draw_solids(commands, solid_depth_);
    }

    void draw_hall(gpu::Commands& commands, const gpu::BindGroup& viewer,
                   const gpu::BindGroup& mirror, bool with_shell) const {
        commands.bind(viewer_group, viewer);
        commands.bind(lighting_group, lit_group_);
        banners_->draw(commands, Phase::opaque);
        commands.bind(sheet_group, mirror);
        draw_solids(commands, solid_color_);
        if (with_shell) {
            commands.use(shell_);
            commands.draw(3);
        }
    }

    gpu::Device& device_;
    FrameLayouts plain_;  // with no textures, for the passes that draw them
    FrameLayouts lit_;
    gpu::Layout mirror_layout_;
    UniformBlock<hall::Light> light_;
    gpu::Buffer stirs_;
    Viewpoint key_;  // its depths are the banners'
    gpu::Texture solid_depths_;
    gpu::Texture clouds_;
    gpu::Sampler clamped_;
    gpu::BindGroup plain_group_;
    gpu::BindGroup no_mirror_;
    std::unique_ptr<Layer> banners_;
    gpu::RenderPipeline solid_depth_;
    gpu::RenderPipeline solid_color_;
    gpu::RenderPipeline shell_;

    RigLight rig_;
    double haze_ = 1;
    float sheerness_ = 0;
    std::optional<Blueprint> blueprint_;
    Mesh architecture_;
    Mesh figure_;
    gpu::Texture plan_;
    std::array<float, 4> plan_frame_ = {};
    std::optional<Targets> targets_;
    gpu::BindGroup lit_group_;  // null when it must be made again
    gpu::BindGroup mirror_group_;
};

Hall::Hall(gpu::Device& device, const gpu::Layout& viewer, const Artwork& artwork)
    : state_(std::make_unique<State>(device, viewer, artwork)) {}

Hall::~Hall() = default;

void Hall::follow(const Scene& scene, const RigLight& rig, const Changes& changes) {
    state_->follow(scene, rig, changes);
}

void Hall::record(gpu::Commands& commands, const Snapshot& snapshot, const Canvas& canvas) {
    state_->record(commands, snapshot, canvas);
}

}  // namespace tatter::render
