#include "render/field/field_layer.hpp"

#include <algorithm>

#include "render/field/atlas.hpp"
#include "render/field/materials.hpp"
#include "render/field/programs.hpp"
#include "render/surfels.hpp"

namespace tatter::render {
namespace {

using field::Four;
using field::Material;
using field::Part;

constexpr float mesh_error = 0.45f;  // pixels
constexpr float least_rim = 0.08f;   // pixels
// Of the field's radius: half a texel of the key's shadow map, so that no sheet shadows itself.
constexpr float shadow_error = 1e-3f;

// A light map with a tile for each sheet.
class TiledMap {
public:
    // Returns whether it has a new texture.
    bool fit(gpu::Device& device, std::size_t sheets, const SheetGrid& tile) {
        const auto count = static_cast<int>(sheets);
        tile_ = tile;
        columns_ =
            clamp(static_cast<int>(std::ceil(sqrt(1.0 * count * tile[1] / tile[0]))), 1, count);
        const int width = columns_ * tile[0];
        const int height = (count + columns_ - 1) / columns_ * tile[1];
        if (texture_ && texture_.spec.width == width && texture_.spec.height == height)
            return false;
        texture_ = create_target(device, "light map of a field", width, height);
        return true;
    }

    const gpu::Texture& texture() const { return texture_; }
    Four tile_of(std::size_t sheet) const {
        const auto index = static_cast<int>(sheet);
        const int row = index / columns_;
        return {static_cast<float>(index % columns_ * tile_[0]), static_cast<float>(row * tile_[1]),
                static_cast<float>(tile_[0]), static_cast<float>(tile_[1])};
    }

private:
    gpu::Texture texture_;
    SheetGrid tile_ = {1, 1};
    int columns_ = 1;
};

struct Shown {
    Material* material;
    shape::Segments segments;
    float distance;  // m
    std::uint32_t sheet;
    bool rimmed;  // its edge is thick enough to be seen

    // What is opaque goes in as few draws as it can, from near to far so that less is shaded. What
    // blends comes after it, from far to near.
    auto order() const {
        return material->sheer ? std::tuple(SIZE_MAX, shape::Segments{}, -distance, sheet)
                               : std::tuple(material->rank, segments, distance, sheet);
    }
};

struct Batch {
    Material* material;
    shape::Segments segments;
    std::uint32_t first;
    std::uint32_t count;
    bool rimmed = false;
};

float radius_of(const std::vector<Vec3f>& points) {
    Vec3f low = points.empty() ? Vec3f{} : points[0];
    Vec3f high = low;
    for (const Vec3f& point : points) {
        low = min(low, point);
        high = max(high, point);
    }
    return length(high - low) / 2;
}

class FieldLayer : public Layer {
public:
    FieldLayer(gpu::Device& device, FrameLayouts layouts, const Artwork& artwork, FieldDress dress)
        : device_(device),
          layouts_(std::move(layouts)),
          artwork_(artwork),
          dress_(std::move(dress)),
          materials_(device) {}

    void follow(const Scene& scene, const Changes& /*changes*/) override {
        if (scene.staging.has_value() != staged_) programs_.reset();
        staged_ = scene.staging.has_value();
        batches_.clear();
    }

    void update(const Snapshot& snapshot, const Viewer& eye, View view) override {
        batches_.clear();
        instances_.clear();
        if (snapshot.field == nullptr || snapshot.field->sheets.empty()) return;
        lit_ = view == View::final;
        bool stale = fit_maps(*snapshot.field, eye);
        if (!programs_) {
            programs_.emplace(device_, layouts_, staged_, dress_);
            if (!tiles_) tiles_.emplace(device_);
            stale = true;
        }
        if (!atlas_.texture || artwork_.field != uploaded_) {
            uploaded_ = artwork_.field;
            atlas_ = {};  // so that the two are never held at once
            materials_.unbind();
            const std::vector<Bitmap> none;
            atlas_ = field::upload_atlas(device_, uploaded_ ? uploaded_->pictures : none);
        }
        pack(*snapshot.field, sorted(*snapshot.field, eye));
        stale |= refill(device_, instance_buffer_, gpu::BufferKind::storage,
                        std::as_bytes(std::span(instances_)));
        stale |= refill(device_, number_buffer_, gpu::BufferKind::storage,
                        std::as_bytes(std::span(numbers_)));
        if (stale) {
            materials_.unbind();
            map_groups_ = {};
        }
    }

    void prepare(gpu::Commands& commands, const FrameGroups& frame) override {
        if (batches_.empty()) return;
        if (!map_groups_[0]) {
            const gpu::Texture& blank = tiles_->blank();
            for (int i = 0; i < 2; ++i) {
                map_groups_[i] = bind({}, {batches_[0].material->look.buffer(),
                                           {instance_buffer_, number_buffer_},
                                           {blank, blank},
                                           {blank, blank},
                                           i == 0 ? blank : raw_shade_.texture(),
                                           blank});
            }
        }
        const auto pass = [&](const TiledMap& map, Part part) {
            commands.begin_render({map.texture(), {}, {}});
            commands.bind(viewer_group, frame.viewer);
            commands.bind(sheet_group, map_groups_[part == Part::smooth_shade ? 1 : 0]);
            commands.bind(lighting_group, frame.lighting);
            programs_->draw(commands, {}, part, {1, 1}, 0,
                            static_cast<std::uint32_t>(instances_.size()));
        };
        pass(raw_shade_, Part::shade);
        pass(shade_, Part::smooth_shade);
        pass(ambient_, Part::ambient);
    }

    void draw(gpu::Commands& commands, Phase phase) override {
        for (const auto& [material, segments, first, count, rimmed] : batches_) {
            const bool blends = lit_ && material->sheer;
            if (phase != Phase::shadow && blends != (phase == Phase::blended)) continue;
            if (!material->group) {
                material->group = bind(material->features, {material->look.buffer(),
                                                            {instance_buffer_, number_buffer_},
                                                            {atlas_.texture, atlas_.texture},
                                                            material->tears,
                                                            shade_.texture(),
                                                            ambient_.texture()});
            }
            const Part lit = blends ? Part::sheer_face : Part::face;
            const Part part = phase == Phase::shadow ? Part::shadow : lit_ ? lit : Part::diagnostic;
            const bool plain = part == Part::shadow && !material->features.cut;
            commands.bind(sheet_group, material->group);
            programs_->draw(commands, plain ? paper::Features{} : material->features, part,
                            segments, first, count);
        }
        for (const auto& [material, segments, first, count, rimmed] : batches_) {
            if (!rimmed || !lit_ || phase != Phase::blended || !dress_.wgsl.empty()) continue;
            commands.bind(sheet_group, material->group);
            programs_->draw(commands, {}, Part::rim, segments, first, count);
        }
    }

private:
    gpu::BindGroup bind(const paper::Features& features, const paper::OwnResources& own) {
        return device_.create_bind_group(programs_->layout(), tiles_->resources(features, own));
    }

    // The sheets share a number of texels that follows the picture's pixels.
    bool fit_maps(const FieldView& field, const Viewer& eye) {
        constexpr float pixels_to_texel = 9;
        constexpr float ambient_texels = 16'000;
        const std::size_t sheets = field.sheets.size();
        const auto tile = [&](float texels, float least, float most) {
            const Pair& size = field.sheets[0].size;
            const float slim = clamp(static_cast<float>(size[0] / size[1]), 0.05f, 20.0f);
            return grid_over({slim, 1}, static_cast<int>(clamp(texels / static_cast<float>(sheets),
                                                               least, most)));
        };
        const float pixels = 4 / (square(eye.pixel) * length(eye.x) * length(eye.y));
        const SheetGrid shade =
            tile(max(std::round(pixels / 1000) * 1000 / pixels_to_texel, 4e4f), 9, 30'000);
        bool renewed = raw_shade_.fit(device_, sheets, shade);
        renewed |= shade_.fit(device_, sheets, shade);
        renewed |= ambient_.fit(
            device_, sheets,
            sheets <= Surfels::most_field_sheets ? tile(ambient_texels, 1, 2000) : SheetGrid{1, 1});
        return renewed;
    }

    std::vector<Shown> sorted(const FieldView& field, const Viewer& eye) {
        const float most_error = shadow_error * radius_of(field.extent);
        materials_.begin_frame();
        std::vector<Shown> shown;
        shown.reserve(field.sheets.size());
        for (std::uint32_t i = 0; i < field.sheets.size(); ++i) {
            const FieldSheetView& sheet = field.sheets[i];
            if (sheet.scale <= 0) continue;
            const float distance = length(vec_cast<float>(sheet.pose.shift) - eye.origin);
            const auto reach =
                static_cast<float>(sheet.scale * max(sheet.size[0], sheet.size[1]) / 2);
            const float error = mesh_error * eye.pixel * max(distance - reach, 0.2f * distance);
            Material& material = materials_.of(sheet);
            material.sheer &= dress_.wgsl.empty();
            shown.push_back(
                {&material, field::detail_for(sheet, max(min(error, most_error), 1e-9f)), distance,
                 i, sheet.paper->material.thickness > least_rim * eye.pixel * distance});
        }
        std::ranges::sort(shown, {}, &Shown::order);
        return shown;
    }

    Four cell_of(int entry, int side) const {
        if (!uploaded_ || entry < 0 || entry >= static_cast<int>(uploaded_->faces.size()))
            return {};
        const int picture = uploaded_->faces[entry][side];
        return picture < 0 ? Four{} : atlas_.cells[picture];
    }

    static void gather(Material& material, const field::Instance& instance, field::Kinds kinds) {
        paper::Features& features = material.features;
        features.front_printed |= instance.front[2] > 0;
        features.back_printed |= instance.back[2] > 0;
        const auto has = [&](shape::Kind kind) {
            return (kinds >> static_cast<int>(kind) & 1) != 0;
        };
        if (has(shape::Kind::crumple) && !features.wrinkled) {
            features.wrinkled = true;
            material.group = {};
        }
        // Any entry asks for the normals to be found at every pixel.
        if (features.stack.empty() && (features.wrinkled || has(shape::Kind::fold))) {
            features.stack = {shape::Kind::fold};
        }
    }

    void pack(const FieldView& field, const std::vector<Shown>& shown) {
        const auto side = [](int texels) { return static_cast<float>(texels); };
        const gpu::TextureSpec& shade = shade_.texture().spec;
        const gpu::TextureSpec& ambient = ambient_.texture().spec;
        numbers_ = {
            {side(shade.width), side(shade.height), side(ambient.width), side(ambient.height)}};
        for (const auto& [material, segments, distance, index, rimmed] : shown) {
            if (batches_.empty() || batches_.back().material != material ||
                batches_.back().segments != segments) {
                batches_.push_back(
                    {material, segments, static_cast<std::uint32_t>(instances_.size()), 0});
            }
            ++batches_.back().count;
            batches_.back().rimmed |= rimmed && !material->features.cut;
            const FieldSheetView& sheet = field.sheets[index];
            field::Instance& instance =
                instances_.emplace_back(field::instance_of(sheet, index, numbers_));
            instance.front = cell_of(sheet.entry, 0);
            instance.back = cell_of(sheet.entry, 1);
            instance.shade_tile = shade_.tile_of(index);
            instance.ambient_tile = ambient_.tile_of(index);
            const field::Kinds kinds = field::kinds_of(sheet.pose.stack);
            gather(*material, instance, kinds);
            programs_->include(kinds);
        }
    }

    gpu::Device& device_;
    FrameLayouts layouts_;
    const Artwork& artwork_;
    FieldDress dress_;
    bool staged_ = false;
    bool lit_ = true;
    std::optional<field::Programs> programs_;
    std::optional<paper::Tiles> tiles_;
    field::Materials materials_;
    std::shared_ptr<const FieldArtwork> uploaded_;
    field::Atlas atlas_;
    TiledMap raw_shade_;
    TiledMap shade_;
    TiledMap ambient_;
    std::array<gpu::BindGroup, 2> map_groups_;  // the second reads the raw shade

    std::vector<field::Instance> instances_;  // in the order in which they are drawn
    std::vector<Four> numbers_;
    std::vector<Batch> batches_;
    gpu::Buffer instance_buffer_;
    gpu::Buffer number_buffer_;
};

}  // namespace

std::unique_ptr<Layer> make_field_layer(gpu::Device& device, const FrameLayouts& layouts,
                                        const Artwork& artwork, FieldDress dress) {
    return std::make_unique<FieldLayer>(device, layouts, artwork, std::move(dress));
}

}  // namespace tatter::render
