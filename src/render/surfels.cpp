#include "render/surfels.hpp"

#include <cmath>

#include "scene/color.hpp"
#include "shape/program.hpp"
#include "sheet/field_artwork.hpp"
#include "sheet/field_view.hpp"

namespace tatter::render {
namespace {

constexpr float finest_spacing = 0.012f;  // m; a page then takes about 430
constexpr float fewest = 300;
constexpr float cloth_albedo = 0.15f;
constexpr Vec3f luminances = {0.2126f, 0.7152f, 0.0722f};  // of the primaries

float luminance(const Color& color) {
    return dot(to_linear(color), luminances);
}

// The mean round a point, from 0 to 1 each way from the top left, by a few pixels spread over
// `reach`.
float luminance_near(const Bitmap& face, SheetPoint point, SheetPoint reach) {
    constexpr int taps = 8;
    const auto place = [&](int axis, int tap, int count) {
        const float offset = ((static_cast<float>(tap) + 0.5f) / taps) - 0.5f;
        const float share = point[axis] + (offset * reach[axis]);
        return static_cast<std::size_t>(
            clamp(static_cast<int>(share * static_cast<float>(count)), 0, count - 1));
    };
    float sum = 0;
    for (int tap = 0; tap < taps; ++tap) {
        const std::size_t at = 4 * ((place(1, (3 * tap) % taps, face.height) * face.width) +
                                    place(0, tap, face.width));
        const auto channel = [&](int i) { return static_cast<float>(face.pixels[at + i]) / 255; };
        sum += luminance({channel(0), channel(1), channel(2)});
    }
    return sum / taps;
}

}  // namespace

Surfels::Surfels(const Scene& scene, const Artwork& artwork)
    : artwork_(&artwork), sheets_(scene.sheets.size()) {
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
        const SheetSpec& spec = scene.sheets[i];
        if (!spec.is_paper()) continue;
        const StockLook& stock = look_of(*spec.material.stock);
        Sheet& sheet = sheets_[i];
        sheet.size = {static_cast<float>(spec.size[0]), static_cast<float>(spec.size[1])};
        sheet.opacity = static_cast<float>(stock.opacity);
        sheet.faces = i < artwork.sheets.size() ? &artwork.sheets[i] : nullptr;
        sheet.bare_albedo = luminance(parse_color(stock.color).value_or(Color{}));
        sheet.translucency =
            static_cast<float>(spec.finish.translucency.value_or(stock.translucency));
    }
}

void Surfels::update(const Snapshot& snapshot, const Props& props) {
    sheets_.resize(max(sheets_.size(), snapshot.sheets.size()));
    float area = 0;
    opacity_ = props.all().empty() ? 0 : 1;
    for (std::size_t i = 0; i < snapshot.sheets.size(); ++i) {
        if (const auto* const cloth = std::get_if<const Surface*>(&snapshot.sheets[i]))
            sheets_[i].size = (*cloth)->size;
        area += sheets_[i].size[0] * sheets_[i].size[1];
        opacity_ = max(opacity_, sheets_[i].opacity);
    }
    all_.clear();
    if (area == 0 && snapshot.field == nullptr) return;
    const float room = snapshot.field != nullptr && area > 0 ? 0.35f * most : 0.7f * most;
    const float count = clamp(area / square(finest_spacing), fewest, room);
    if (snapshot.field != nullptr) add(*snapshot.field, static_cast<int>(room));
    for (std::size_t i = 0; i < snapshot.sheets.size(); ++i) {
        const auto share = static_cast<int>(count * sheets_[i].size[0] * sheets_[i].size[1] / area);
        std::visit([&](const auto* surface) { add(*surface, i, share); }, snapshot.sheets[i]);
    }
    for (const Prop& prop : props.all()) add(prop, snapshot.sheets.size() + prop.collider);
    all_.resize(min<std::size_t>(all_.size(), most));
    for (Surfel& surfel : all_) surfel.spacing = std::sqrt(length(surfel.area));
}

void Surfels::add(const FieldView& field, int count) {
    for (std::size_t index = 0; index < field.sheets.size(); ++index) {
        const FieldSheetView& sheet = field.sheets[index];
        const StockLook& stock = look_of(*sheet.paper->material.stock);
        opacity_ = max(opacity_, static_cast<float>(stock.opacity));
        if (sheet.scale <= 0 || field.sheets.size() > most_field_sheets) continue;
        const SheetPoint size = {static_cast<float>(sheet.size[0] * sheet.scale),
                                 static_cast<float>(sheet.size[1] * sheet.scale)};
        const auto [columns, rows] = grid_over(size, count / static_cast<int>(field.sheets.size()));
        const SheetPoint cell = {1 / static_cast<float>(columns), 1 / static_cast<float>(rows)};
        const float bare = luminance(parse_color(stock.color).value_or(Color{}));
        const auto albedo = [&](int side, SheetPoint point) {
            const FieldArtwork* const artwork = artwork_->field.get();
            if (artwork == nullptr ||
                static_cast<std::size_t>(sheet.entry) >= artwork->faces.size())
                return bare;
            const int picture = artwork->faces[sheet.entry][side];
            return picture < 0 ? bare : luminance_near(artwork->pictures[picture], point, cell);
        };
        const shape::Outline flat = sheet.outline();
        const shape::Program program(sheet.pose.stack, flat, sheet.pose.time);
        const double area = stock.opacity * size[0] * cell[0] * size[1] * cell[1];
        for (int patch = 0; patch < columns * rows; ++patch) {
            const int row = patch / columns;
            const float x = ((static_cast<float>(patch % columns) + 0.5f) * cell[0]) - 0.5f;
            const float y = ((static_cast<float>(row) + 0.5f) * cell[1]) - 0.5f;
            const auto point =
                program.map(shape::flat_point(flat, {x * flat.width, y * flat.height}));
            const Vec3d normal = sheet.pose.turn * normalized(cross(point.along_x, point.along_y));
            all_.push_back({vec_cast<float>(sheet.to_world(point.position)),
                            (x * size[0]) + field_sheet_shift(index),
                            vec_cast<float>(normal * area),
                            y * size[1],
                            {albedo(0, {0.5f + x, 0.5f - y}), albedo(1, {0.5f - x, 0.5f - y})},
                            static_cast<float>(
                                sheet.paper->finish.translucency.value_or(stock.translucency))});
        }
    }
}

// A prop goes in whole or not at all. The slivers along a box's edges are left out.
void Surfels::add(const Prop& prop, std::size_t index) {
    const float albedo = dot(prop.color, luminances);
    std::vector<Surfel> faces;
    float largest = 0;
    for (const auto& quad : prop.coarse.quads) {
        const auto corner = [&](int i) { return prop.coarse.vertices[quad[i]].position; };
        const Vec3f area = cross(corner(2) - corner(0), corner(3) - corner(1)) * 0.5f;
        const Vec3f middle = (corner(0) + corner(1) + corner(2) + corner(3)) * 0.25f;
        faces.push_back({prop.center + middle, sheet_shift(index), area, 0, {albedo, 0}});
        largest = max(largest, length(area));
    }
    std::erase_if(faces, [&](const Surfel& face) { return length(face.area) < 0.06f * largest; });
    if (all_.size() + faces.size() <= most) all_.insert(all_.end(), faces.begin(), faces.end());
}

void Surfels::add(const Surface& cloth, std::size_t index, int count) {
    const int cells = (cloth.grid[0] - 1) * (cloth.grid[1] - 1);
    const auto stride = static_cast<int>(std::ceil(std::sqrt(1.0 * cells / max(count, 1))));
    const auto along = [&](int node, int axis) {
        return cloth.size[axis] * static_cast<float>(node) / static_cast<float>(cloth.grid[axis]);
    };
    for (int y = stride / 2; y + 1 < cloth.grid[1]; y += stride) {
        for (int x = stride / 2; x + 1 < cloth.grid[0]; x += stride) {
            const SurfaceNode& node = cloth.node(x, y);
            if (!node.intact_cell || node.attachment == Attachment::retired) continue;
            const Vec3f cell = cross(cloth.node(x + 1, y).position - node.position,
                                     cloth.node(x, y + 1).position - node.position);
            all_.push_back({node.position,
                            along(x, 0) + sheet_shift(index),
                            cell * static_cast<float>(stride * stride),
                            along(y, 1),
                            {cloth_albedo, cloth_albedo}});
        }
    }
}

void Surfels::add(const PaperSurface& paper, std::size_t index, int count) {
    Sheet& sheet = sheets_[index];
    const std::uint64_t layout = layout_of(paper) + count;
    if (layout != sheet.layout) {
        sheet.layout = layout;
        lay_out(sheet, paper, grid_over(sheet.size, count));
    }
    for (const auto& [spot, albedo] : sheet.patches) {
        const PaperVertex point = spot.on(paper);
        all_.push_back({point.position, point.at[0] + sheet_shift(index),
                        point.normal * (sheet.patch_area * sheet.opacity), point.at[1], albedo,
                        sheet.translucency});
    }
}

void Surfels::lay_out(Sheet& sheet, const PaperSurface& paper, SheetGrid grid) {
    const SheetPoint cell = {1 / static_cast<float>(grid[0]), 1 / static_cast<float>(grid[1])};
    sheet.patch_area = sheet.size[0] * cell[0] * sheet.size[1] * cell[1];
    sheet.patches.clear();
    for (const std::optional<Spot>& spot : Chart(paper, sheet.size).spots(grid)) {
        if (!spot) continue;
        Patch patch = {*spot, {sheet.bare_albedo, sheet.bare_albedo}};
        const SheetPoint at = spot->on(paper).at;
        const float x = at[0] / sheet.size[0];
        const float down = 0.5f - (at[1] / sheet.size[1]);
        if (sheet.faces != nullptr && !sheet.faces->front.empty())
            patch.albedo[0] = luminance_near(sheet.faces->front, {0.5f + x, down}, cell);
        if (sheet.faces != nullptr && !sheet.faces->back.empty())
            patch.albedo[1] = luminance_near(sheet.faces->back, {0.5f - x, down}, cell);
        sheet.patches.push_back(patch);
    }
}

}  // namespace tatter::render
