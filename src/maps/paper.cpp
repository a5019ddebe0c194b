// The model of the paper shaders (stocks.wgsl, edges.wgsl and relief.wgsl), before any light.
#include <algorithm>
#include <cmath>

#include "maps/maps.hpp"
#include "maps/texels.hpp"
#include "render/bake/tiles.hpp"
#include "render/chart.hpp"
#include "render/paper/furnish.hpp"
#include "render/paper/look.hpp"

namespace tatter::maps {
namespace {

using render::SheetPoint;

constexpr float mm = 1e-3f;
constexpr auto page = static_cast<float>(shape::page_unit);
constexpr float finest_texel = 0.08f * mm;
constexpr float far = 10 * mm;
constexpr float fuzz = 0.07f * mm;
constexpr float slit_width = 0.3f * mm;
constexpr float crease_width = 0.0105f * page;
constexpr int step = 2;

// A repeating tile, averaged over a texel of the map.
class Tile {
public:
    Tile() = default;
    Tile(const Raster& tile, SheetPoint span, SheetPoint shift, float texel)
        : span_(span), shift_(shift) {
        const auto fitting = [&](int axis) {
            return clamp(static_cast<int>(1.5f * span[axis] / texel), 1, tile.width);
        };
        raster_ = resized(tile, fitting(0), fitting(1));
    }

    Rgba at(SheetPoint point) const {
        return sample(raster_, (point[0] / span_[0]) + shift_[0], (point[1] / span_[1]) + shift_[1],
                      Beyond::repeat);
    }

private:
    Raster raster_ = {1, 1};
    SheetPoint span_ = {1, 1};
    SheetPoint shift_ = {};
};

Rgba deviations(Rgba texel) {
    for (float& channel : texel) channel = 8 * (saturate(channel) - 0.5f);
    return texel;
}

// What both faces share at a point.
struct Pulp {
    SheetPoint at = {};
    Rgba clouds = {};
    float inside = far;    // m to the nearest cut, and below 0 in it
    float core = -far;     // m within the pale band of a tear
    SheetPoint bend = {};  // slope of the height toward the front
    float broken = 0;
    float wrinkled = 0;
    float slit = 0;
    Vec3f age = {1, 1, 1};
    std::array<Rgba, 2> prints = {};
};

class PaperBaker {
public:
    PaperBaker(const SheetSpec& spec, const PaperSurface& paper, int most_texels)
        : paper_(paper),
          stock_(*spec.material.stock),
          furnish_(render::paper::furnish_of(stock_)),
          outline_(spec),
          look_(render::paper::look_of(spec, outline_)),
          tears_{outline_.tears(0), outline_.tears(1)},
          texel_(max(std::sqrt(look_.size[0] * look_.size[1] / static_cast<float>(most_texels)),
                     finest_texel)),
          fibres_(render::bake::fibre_tile(), furnish_.fibre_span, look_.tile_shift, texel_),
          clouds_(square_tile(render::bake::cloud_tile(), 2)),
          crushing_(paper.pose ? std::sqrt(render::paper::crushing_of(paper.pose->stack)) : 0) {
        const auto any = [&](auto test) { return std::ranges::any_of(paper.vertices, test); };
        torn_ = any([](const PaperVertex& vertex) { return vertex.to_tear < far; });
        const bool crumpled = any([](const PaperVertex& vertex) { return vertex.crumpled > 0; });
        if (torn_ || crumpled) chart_.emplace(paper, look_.size);
        if (crumpled || crushing_ > 0)
            wrinkles_ = square_tile(render::bake::wrinkle_tile(), crumpled ? 0.9f : 1.5f);
        if (look_.aging > 0) marks_ = square_tile(render::bake::age_tile(), 2);
    }

    Sheet bake(const Faces& faces) const {
        const int width = clamp(static_cast<int>(look_.size[0] / texel_), 1, longest_side);
        const int height = clamp(static_cast<int>(look_.size[1] / texel_), 1, longest_side);
        const Rgba bare = {look_.color.x, look_.color.y, look_.color.z, 0};
        const std::array prints = {fitted(faces.front, width, height, bare),
                                   fitted(faces.back, width, height, bare)};
        Sheet sheet;
        if (outline_.is_cut() || torn_) sheet.cover = Cover::cut;
        if (look_.opacity < 1) sheet.cover = Cover::sheer;
        for (Face& face : sheet.faces) {
            face.color = face.normal = blank(width, height);
            face.roughness = look_.roughness;
        }
        if (stock_ == Stock::photo_gloss) sheet.faces[1].roughness = 0.6f;
        if (look_of(stock_).adhesive) sheet.faces[1].roughness = 0.18f;
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const float u = (static_cast<float>(x) + 0.5f) / static_cast<float>(width);
                const float v = (static_cast<float>(y) + 0.5f) / static_cast<float>(height);
                Pulp pulp = pulp_at({(u - 0.5f) * look_.size[0], (v - 0.5f) * look_.size[1]});
                pulp.prints = {sample(prints[0], u, 1 - v, Beyond::clamp),
                               sample(prints[1], 1 - u, 1 - v, Beyond::clamp)};
                for (int face = 0; face < 2; ++face) put(pulp, sheet.faces[face], face, x, y);
            }
        }
        return sheet;
    }

private:
    Tile square_tile(const Raster& tile, float pages) const {
        return {tile, {pages * page, pages * page}, look_.tile_shift, texel_};
    }

    Pulp pulp_at(SheetPoint at) const {
        Pulp pulp = {at, deviations(clouds_.at(at))};
        float crumpling = crushing_;
        if (outline_.is_cut()) cut(pulp);
        if (const auto spot = chart_ ? chart_->locate(at) : std::nullopt) {
            float to_tear = 0;
            float crumpled = 0;
            for (int i = 0; i < 3; ++i) {
                const PaperVertex& corner = paper_.vertices[spot->corners[i]];
                to_tear += spot->weights[i] * min(corner.to_tear, 1.1f * far);
                crumpled += spot->weights[i] * corner.crumpled;
            }
            const float inside = to_tear - (clamp(0.3f + (0.1f * pulp.clouds[0]), 0.0f, 0.6f) * mm);
            pulp.inside = min(pulp.inside, inside);
            pulp.core =
                max(pulp.core, (clamp(1 + (0.45f * pulp.clouds[0]), 0.2f, 2.5f) * mm) - inside);
            crumpling = max(crumpling, smoothstep(0.02f, 0.5f, crumpled));
        }
        for (const ShadedCrease& crease : paper_.creases) add(crease, pulp);
        for (const ShadedPerforation& line : paper_.perforations) add(line, pulp);
        const Rgba wrinkles = crumpling > 0 ? wrinkles_.at(at) : Rgba{};
        for (int axis = 0; axis < 2; ++axis) {
            pulp.bend[axis] += (furnish_.cockle * pulp.clouds[1 + axis]) +
                               (0.19f * crumpling * deviations(wrinkles)[axis]);
        }
        pulp.wrinkled = 0.3f * crumpling * saturate(wrinkles[2]);
        if (look_.aging > 0) age(pulp);
        return pulp;
    }

    void cut(Pulp& pulp) const {
        for (int edge = 0; edge < 4; ++edge) {
            const int axis = edge % 2;
            const float along = pulp.at[axis] + (look_.size[axis] / 2);
            const float inward =
                (look_.size[1 - axis] / 2) + (edge < 2 ? -pulp.at[1 - axis] : pulp.at[1 - axis]);
            const Rgba tear = sample(tears_[axis], along / look_.size[axis], 0, Beyond::clamp);
            if (const float band = tear[2 + (edge / 2)] * mm; band > 0) {
                const float inside = inward - (tear[edge / 2] * mm);
                pulp.inside = min(pulp.inside, inside);
                pulp.core = max(pulp.core, band - inside);
            }
            if (const float radius = look_.hole_radii[edge]; radius > 0) {
                pulp.inside =
                    min(pulp.inside,
                        std::hypot(std::remainder(along, look_.hole_spacing), inward) - radius);
            }
        }
    }

    // Three Gaussians: a line of broken fibres, a hinge, and two faces that tilt a little.
    void add(const ShadedCrease& crease, Pulp& pulp) const {
        const auto [dx, dy] = crease.direction;
        const float aside = (pulp.at[0] * dx) + (pulp.at[1] * dy) - crease.offset;
        if (abs(aside) > 16 * crease_width) return;
        const float along = (pulp.at[0] * dy) - (pulp.at[1] * dx);
        const float within = saturate(
            0.5f + (min(along - crease.extent[0], crease.extent[1] - along) / crease_width));
        for (const auto& [width, height] : {SheetPoint{0.2f, 0.22f}, {1, 0.7f}, {6, 1}}) {
            const float own = width * crease_width;
            const float inverse = 1 / (square(own) + (0.7f * square(texel_)));
            const float profile = within * own * sqrt(inverse) * std::exp(-square(aside) * inverse);
            const float slope =
                1.1f * aside * crease.strength * crease_width * height * profile * inverse;
            pulp.bend = {pulp.bend[0] - (dx * slope), pulp.bend[1] - (dy * slope)};
            if (width < 1) pulp.broken = min(pulp.broken + (abs(crease.strength) * profile), 1.0f);
        }
    }

    void add(const ShadedPerforation& line, Pulp& pulp) const {
        const Vec3f run = {line.to[0] - line.from[0], line.to[1] - line.from[1], 0};
        const Vec3f offset = {pulp.at[0] - line.from[0], pulp.at[1] - line.from[1], 0};
        const float span = length(run) + 1e-9f;
        const float across =
            min(0.5f + (((slit_width / 2) - (abs(cross(run, offset).z) / span)) / texel_),
                min(slit_width / texel_, 1.0f));
        const float along = dot(run, offset) / span;
        if (across <= 0 || along < 0 || along > span) return;
        const float from_middle = abs(std::fmod(along, line.pitch) - (line.pitch / 2));
        const float dash = 0.5f + ((((1 - line.hold) * line.pitch / 2) - from_middle) / texel_);
        pulp.slit = max(pulp.slit, across * saturate(dash));
    }

    // It yellows from the edges in, stains, and foxes.
    void age(Pulp& pulp) const {
        const Rgba marks = marks_.at(pulp.at);
        const float stain = deviations(marks)[0];
        const auto nearness = [&](int axis) {
            return std::exp((abs(pulp.at[axis]) - (look_.size[axis] / 2)) /
                            (0.014f * max(1 + (0.25f * stain), 0.3f)));
        };
        const float rim =
            1 - min((1 - nearness(0)) * (1 - nearness(1)), smoothstep(0.0f, far, pulp.inside));
        const float aging = look_.aging;
        const float yellowing =
            aging * positive_part(0.3f + (0.8f * aging) + (0.15f * stain) + (1.3f * rim));
        const float rust = (saturate(marks[1]) * smoothstep(0.05f, 0.7f, aging)) +
                           (saturate(marks[2]) * smoothstep(0.3f, 1.0f, aging)) +
                           (square(aging) * ((0.3f * square(rim)) + (0.03f * max(stain, 0.0f))));
        constexpr Vec3f aged_tint = {1, 0.94f, 0.78f};
        constexpr Vec3f rust_tint = {0.56f, 0.3f, 0.12f};
        for (int channel = 0; channel < 3; ++channel) {
            pulp.age[channel] = std::exp((std::log(aged_tint[channel]) * yellowing) +
                                         (std::log(rust_tint[channel]) * rust));
        }
    }

    void put(const Pulp& pulp, Face& maps, int face, int x, int y) const {
        // The two faces are different fibres.
        const float shift = face == 0 ? 0 : 0.037f;
        const Rgba fibres = deviations(fibres_.at({pulp.at[0] + shift, pulp.at[1] + shift}));
        const Rgba& clouds = pulp.clouds;
        const float torn =
            saturate(0.5f + ((pulp.core + (0.17f * mm * fibres[0])) / max(texel_, 0.15f * mm)));
        const float bare =
            saturate(torn + pulp.wrinkled +
                     (pulp.broken * saturate(0.3f + (0.25f * fibres[0]) + (0.15f * clouds[0]))));

        constexpr Vec3f white = {1, 1, 1};
        Vec3f color = rgb(pulp.prints[face]);
        float ink = pulp.prints[face][3];
        if (face == 1 && look_of(stock_).adhesive) {
            color = {0.965f, 0.96f, 0.945f};
            ink = 0;
        } else if (face == 1) {
            color = times(color, mixed(white, rgb(pulp.prints[0]), look_.show_through)) *
                    look_.back_shade;
        }
        const float missed = (furnish_.soak * positive_part(fibres[0] + (0.5f * clouds[0]))) +
                             (0.1f * look_.banding * positive_part(clouds[3]));
        color = mixed(color, look_.color, saturate(ink * missed));
        const float tone = 1 + ((furnish_.tone + (0.036f * look_.grain)) * fibres[0]) +
                           (furnish_.clouds * clouds[0]) + (0.055f * look_.banding * clouds[3]);
        color = times(times(color, pulp.age),
                      (white * tone) + (Vec3f{0.85f, 1, 1.1f} * (furnish_.strays * fibres[3])));
        const Vec3f core = times(mixed(look_.color, white, 0.3f), mixed(white, pulp.age, 0.25f));
        // A slit is narrower than the paper is thick, so it is its shaded walls that show.
        color = mixed(color, core, bare) * (1 - (0.75f * pulp.slit));

        const float veil = look_.opacity + ((1 - look_.opacity) * 0.04f * clouds[0]);
        const float opacity = mixed(veil, 1.0f, 0.85f * max(pulp.prints[0][3], pulp.prints[1][3]));
        const float cover = saturate(0.5f + ((pulp.inside + (fuzz * fibres[0])) / texel_));
        put_color(maps.color, face, x, y, color, opacity * cover, step);

        // A bend of the sheet tilts both faces together, while each has its own tooth.
        const float tooth = furnish_.tooth + (0.08f * look_.grain) + (0.13f * torn);
        const float side = face == 0 ? 1 : -1;
        put_normal(maps.normal, face, x, y,
                   {-(side * pulp.bend[0]) - (tooth * fibres[1]),
                    -(side * pulp.bend[1]) - (tooth * fibres[2])},
                   step);
    }

    const PaperSurface& paper_;
    Stock stock_;
    render::paper::Furnish furnish_;
    render::bake::Outline outline_;
    render::paper::Look look_;
    std::array<Raster, 2> tears_;
    float texel_;  // m
    Tile fibres_;
    Tile clouds_;
    Tile wrinkles_;
    Tile marks_;
    float crushing_;
    bool torn_ = false;
    std::optional<render::Chart> chart_;
};

}  // namespace

Sheet bake(const SheetSpec& spec, const PaperSurface& paper, const Faces& prints, int most_texels) {
    return PaperBaker(spec, paper, most_texels).bake(prints);
}

}  // namespace tatter::maps
