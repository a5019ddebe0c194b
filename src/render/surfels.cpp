#include "render/surfels.hpp"

#include <cmath>

#include "scene/color.hpp"

namespace tatter::render {
namespace {

constexpr float finest_spacing = 0.012f;  // m; a page then takes about 430
constexpr float fewest = 300;
constexpr float cloth_albedo = 0.15f;
constexpr Vec3f luminances = {0.2126f, 0.7152f, 0.0722f};  // of the primaries

float luminance(const Color& color) {
    return dot(to_linear(color), luminances);
}

float mean_luminance(const Bitmap& face, float bare) {
    constexpr std::size_t stride = 4 * 1009;  // a prime number of pixels, so that no column recurs
    float sum = 0;
    float count = 0;
    for (std::size_t at = 0; at < face.pixels.size(); at += stride, ++count) {
        const auto channel = [&](int i) { return static_cast<float>(face.pixels[at + i]) / 255; };
        sum += luminance({channel(0), channel(1), channel(2)});
    }
    return count > 0 ? sum / count : bare;
}

}  // namespace

Surfels::Surfels(const Scene& scene, const Artwork& artwork) : sheets_(scene.sheets.size()) {
    const Faces bare_faces;
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
        const SheetSpec& spec = scene.sheets[i];
        if (!spec.is_paper()) continue;
        const StockLook& stock = look_of(*spec.material.stock);
        const Faces& faces = i < artwork.sheets.size() ? artwork.sheets[i] : bare_faces;
        const float bare = luminance(parse_color(stock.color).value_or(Color{}));
        Sheet& sheet = sheets_[i];
        sheet.size = {static_cast<float>(spec.size[0]), static_cast<float>(spec.size[1])};
        sheet.opacity = static_cast<float>(stock.opacity);
        sheet.look.albedo = {mean_luminance(faces.front, bare), mean_luminance(faces.back, bare)};
        sheet.look.translucency =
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
    if (area == 0) return;
    const float count = clamp(area / square(finest_spacing), fewest, 0.7f * most);
    for (std::size_t i = 0; i < snapshot.sheets.size(); ++i) {
        const auto share = static_cast<int>(count * sheets_[i].size[0] * sheets_[i].size[1] / area);
        std::visit([&](const auto* surface) { add(*surface, i, share); }, snapshot.sheets[i]);
    }
    for (const Prop& prop : props.all()) add(prop, snapshot.sheets.size() + prop.collider);
    all_.resize(min<std::size_t>(all_.size(), most));
    for (Surfel& surfel : all_) surfel.spacing = std::sqrt(length(surfel.area));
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
        sheet.spots = Chart(paper, sheet.size).spots(grid_over(sheet.size, count));
    }
    const float area = sheet.size[0] * sheet.size[1] / static_cast<float>(sheet.spots.size());
    for (const std::optional<Spot>& spot : sheet.spots) {
        if (!spot) continue;
        const PaperVertex point = spot->on(paper);
        all_.push_back({point.position, point.at[0] + sheet_shift(index),
                        point.normal * (area * sheet.opacity), point.at[1], sheet.look.albedo,
                        sheet.look.translucency});
    }
}

}  // namespace tatter::render
