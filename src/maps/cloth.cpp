#include <algorithm>
#include <cmath>

#include "maps/loom.hpp"
#include "maps/maps.hpp"
#include "sheet/fray/courses.hpp"
#include "sheet/fray/variation.hpp"

namespace tatter::maps {
namespace {

using Place = std::array<float, 2>;  // crossings

constexpr int finest = 4;  // texels to a crossing
constexpr int color_step = 4;
constexpr float relief = 0.35f;  // the colour already holds the shade of the grooves
constexpr int solid_depth = 64;  // within the cloth, past which pinholes are dark but not open

class ClothBaker {
public:
    ClothBaker(const Surface& cloth, int most_texels)
        : cloth_(cloth), mesh_(build_mesh(cloth)), interlacing_(cloth), grid_(cloth) {
        interlacing_.update(cloth, mesh_);
        for (int axis = 0; axis < 2; ++axis) {
            extent_[axis] = static_cast<float>(grid_.count[axis] - grid_.per_span[axis]);
            origin_[axis] = static_cast<float>(grid_.per_span[axis]) / 2;
        }
        // A whole number of texels to a crossing, or the reverse, leaves no moire.
        const float afforded =
            min(std::sqrt(static_cast<float>(most_texels) / (extent_[0] * extent_[1])),
                longest_side / max(extent_[0], extent_[1]));
        const float density =
            afforded >= 1 ? min(std::floor(afforded), float{finest}) : 1 / std::ceil(1 / afforded);
        for (int axis = 0; axis < 2; ++axis)
            size_[axis] = max(static_cast<int>(extent_[axis] * density), 1);
        samples_ = static_cast<int>(std::lround(max(2 / density, 1.0f)));
    }

    Sheet bake(const Faces& prints) {
        for (Face& face : sheet_.faces) face.color = blank(size_[0], size_[1]);
        weave(prints);
        fray::Courses courses;
        lay_courses(cloth_, mesh_, interlacing_, courses);
        for (const fray::Course& course : courses.threads) draw(courses, course);
        emboss();
        return std::move(sheet_);
    }

private:
    float texels_per_crossing(int axis) const {
        return static_cast<float>(size_[axis]) / extent_[axis];
    }

    void weave(const Faces& prints) {
        const std::array inks = {fitted(prints.front, size_[0], size_[1], {}),
                                 fitted(prints.back, size_[0], size_[1], {})};
        const bool printed = !prints.front.empty() || !prints.back.empty();
        const auto share = [&](int axis, int sample) {
            return (static_cast<float>(sample) + 0.5f) / static_cast<float>(samples_ * size_[axis]);
        };
        const float blur = 0.6f * min(grid_.pitch[0], grid_.pitch[1]) /
                           (static_cast<float>(samples_) * texels_per_crossing(0));
        Loom loom(cloth_, &interlacing_);
        struct Sum {
            std::array<Vec3f, 2> colors;
            float cover = 0;
        };
        for (int y = 0; y < size_[1]; ++y) {
            std::vector<Sum> row(size_[0]);
            for (int j = y * samples_; j < (y + 1) * samples_; ++j) {
                const float v = share(1, j);
                const float pick = origin_[1] + (v * extent_[1]);
                loom.move_to(pick);
                for (int i = 0; i < size_[0] * samples_; ++i) {
                    const float u = share(0, i);
                    const float end = origin_[0] + (u * extent_[0]);
                    const bool solid =
                        interlacing_.depth(grid_.nearest(static_cast<int>(end),
                                                         static_cast<int>(pick))) > solid_depth;
                    Sum& sum = row[i / samples_];
                    for (int face = 0; face < 2; ++face) {
                        const Rgba ink = printed ? sample(inks[face], face == 0 ? u : 1 - u, 1 - v,
                                                          Beyond::clamp)
                                                 : Rgba{};
                        const WovenPoint point = loom.at(end, face, blur, ink);
                        sum.colors[face] += point.albedo * point.cover;
                        sum.cover += solid ? 0.5f : point.cover / 2;
                    }
                }
            }
            // Filtering blends the colour of a hole into its threads, so it must be theirs.
            const Vec3f unseen = freed_color(cloth_.weave, 0, 0) * 0.6f;
            for (int x = 0; x < size_[0]; ++x) {
                const float alpha = row[x].cover / static_cast<float>(square(samples_));
                if (alpha < 0.5f) sheet_.cover = Cover::cut;
                for (int face = 0; face < 2; ++face) {
                    put_color(sheet_.faces[face].color, face, x, y,
                              alpha < 0.2f ? unseen : row[x].colors[face] / row[x].cover,
                              alpha < 0.2f ? 0 : alpha, color_step);
                }
            }
        }
    }

    // A loose yarn lies flat, and within its own row of nodes, since rows may part.
    void draw(const fray::Courses& courses, const fray::Course& course) {
        const fray::LooseYarn& yarn = course.yarn;
        const int bundle = grid_.per_span[1 - yarn.axis];
        const float spacing = grid_.pitch[1 - yarn.axis];
        const auto row = static_cast<float>(yarn.yarn - (yarn.yarn % bundle));
        const auto [least, most] = reach_of(yarn);
        Place last = {};
        float last_radius = 0;
        float strayed = 0;  // m
        for (int i = 0; i < course.knots; ++i) {
            const fray::Knot& knot = courses.knots[course.first_knot + i];
            if (!yarn.is_tail()) {
                strayed = courses.stations[course.first_knot + i].shift;
            } else if (i > 1) {
                strayed += course.tail.rest[(i - 2) * course.tail.links / (course.knots - 2)].y *
                           course.tail.length / static_cast<float>(course.knots - 2);
            }
            const float radius = knot.radius / spacing;
            const float inset = min(max(radius, 0.5f), static_cast<float>(bundle) / 2);
            const Place place = {
                clamp(knot.along, least, most),
                clamp(static_cast<float>(yarn.yarn) + 0.5f + (0.7f * strayed / spacing),
                      row + inset, row + static_cast<float>(bundle) - inset)};
            if (i > 0) stroke(yarn, {last, place}, {last_radius, radius});
            last = place;
            last_radius = radius;
        }
    }

    // A tail's tip is drawn out past the yarn's end, but must not show on the far side of a tear.
    std::array<float, 2> reach_of(const fray::LooseYarn& yarn) const {
        const int per_span = grid_.per_span[yarn.axis];
        std::array reach = {0.0f, static_cast<float>(grid_.count[yarn.axis])};
        if (!yarn.is_tail()) return reach;
        const auto open_before = [&](int along) {
            return along <= 0 || along >= grid_.count[yarn.axis] ||
                   mesh_.blocks[grid_.node(yarn.axis, yarn.yarn, along - 1)].spans[yarn.axis] !=
                       SpanState::joined;
        };
        const int way = yarn.held[0] ? 1 : -1;
        int border = (yarn.held[0] ? yarn.to + per_span - 1 : yarn.from) / per_span * per_span;
        while (!open_before(border)) border += way * per_span;
        reach[yarn.held[0] ? 1 : 0] = static_cast<float>(border) - (0.7f * static_cast<float>(way));
        return reach;
    }

    // The ends are along the yarn and across it, and the radii are in spacings.
    void stroke(const fray::LooseYarn& yarn, const std::array<Place, 2>& ends,
                const std::array<float, 2>& radii) {
        const int axis = yarn.axis;
        const auto to_texels = [&](int on, float place) {
            return ((place - origin_[on]) * texels_per_crossing(on)) - 0.5f;
        };
        const auto texel_after = [&](int on, float texels) {
            return clamp(static_cast<int>(std::ceil(texels)), 0, size_[on]);
        };
        const float from = to_texels(axis, ends[0][0]);
        const float to = to_texels(axis, ends[1][0]);
        const Vec3f color = freed_color(cloth_.weave, axis, yarn.yarn) *
                            (0.85f + (0.15f * fray::scatter(fray::lifting, yarn.yarn, axis)));
        for (int i = texel_after(axis, min(from, to)); i < texel_after(axis, max(from, to)); ++i) {
            const float t = (static_cast<float>(i) - from) / (to - from);
            const float middle = to_texels(1 - axis, mixed(ends[0][1], ends[1][1], t));
            const float radius = mixed(radii[0], radii[1], t) * texels_per_crossing(1 - axis);
            for (int j = texel_after(1 - axis, middle - radius);
                 j < texel_after(1 - axis, middle + radius); ++j) {
                const float across = (static_cast<float>(j) - middle) / radius;
                const float twist = std::sin((2.2f * mixed(ends[0][0], ends[1][0], t)) +
                                             (2 * across) + static_cast<float>(yarn.yarn));
                for (int face = 0; face < 2; ++face) {
                    put_color(sheet_.faces[face].color, face, axis == 0 ? i : j, axis == 0 ? j : i,
                              color * (1 - (0.4f * square(across)) + (0.08f * twist)), 1,
                              color_step);
                }
            }
        }
    }

    // One repeat of the weave, far finer than the whole sheet could be.
    void emboss() {
        constexpr int most_along = 1024;
        const std::array repeat = {cloth_.weave.ends(), cloth_.weave.picks()};
        const int density = clamp(most_along / max(repeat[0], repeat[1]), 1, 16);
        const auto place = [&](int texel) {
            return (static_cast<float>(texel) + 0.5f) / static_cast<float>(density);
        };
        Loom loom(cloth_, nullptr);
        for (int side = 0; side < 2; ++side) {
            Face& face = sheet_.faces[side];
            face.normal = blank(density * repeat[0], density * repeat[1]);
            for (int y = 0; y < face.normal.height; ++y) {
                loom.move_to(place(y));
                for (int x = 0; x < face.normal.width; ++x) {
                    const auto [along_x, along_y] =
                        loom.at(place(x), side, grid_.gauge() * place(0), {}).tilt;
                    put_normal(face.normal, side, x, y, {relief * along_x, relief * along_y}, 1);
                }
            }
            for (int axis = 0; axis < 2; ++axis) {
                const auto crossings = static_cast<float>(repeat[axis]);
                const bool reversed = axis == 1 || side == 1;
                const float start = reversed ? -(origin_[axis] + extent_[axis]) : origin_[axis];
                face.normal_scale[axis] = extent_[axis] / crossings;
                face.normal_offset[axis] = (start / crossings) - std::floor(start / crossings);
            }
        }
    }

    const Surface& cloth_;
    Mesh mesh_;
    fray::Interlacing interlacing_;
    fray::YarnGrid grid_;
    Place origin_ = {};  // of the sheet's bottom left corner
    Place extent_ = {};
    std::array<int, 2> size_ = {};
    int samples_ = 1;  // along a texel
    Sheet sheet_;
};

}  // namespace

Sheet bake(const Surface& cloth, const Faces& prints, int most_texels) {
    return ClothBaker(cloth, most_texels).bake(prints);
}

}  // namespace tatter::maps
