// Each pool leaves a density of pigment, and the densities absorb light by Beer's law. The effects
// are those that Curtis et al. name in "Computer-Generated Watercolor" (1997), here drawn and not
// simulated. Lengths are in units of the side of a square as large as the sheet.
#include "paint/wash.hpp"

#include <array>
#include <vector>

#include "paint/clouds.hpp"

namespace tatter::paint {
namespace {

constexpr int cell = 4;  // pixels between the points at which a pool's slow fields are worked out

struct Disc {
    float x = 0;
    float y = 0;
    float radius = 0;

    float depth(float px, float py) const {
        return radius - std::sqrt(square(px - x) + square(py - y));
    }
};

// What varies slowly across a pool.
enum Field : std::uint8_t { depth, softness, body, rim, bloom, field_count };
using Fields = std::array<float, field_count>;

Fields between(const Fields& a, const Fields& b, float t) {
    Fields mixed;
    for (int i = 0; i < field_count; ++i) {
        mixed[i] = a[i] + ((b[i] - a[i]) * t);
    }
    return mixed;
}

// 1 at no distance and a quarter at `reach`.
float falloff(float distance, float reach) {
    return square(reach / (reach + distance));
}

class Pool {
public:
    Pool(const Wash& wash, const Clouds& clouds, int index, float width, float height)
        : clouds_(clouds), bleed_(wash.bleed), edge_(wash.edge) {
        const Noise dice(wash.seed, 10 + index);
        int thrown = 0;
        const auto pick = [&](double low, double high) {
            return static_cast<float>(std::lerp(low, high, dice.uniform(thrown++, 0)));
        };
        // A painter who lays many pools makes them smaller, and thinner.
        const double radius =
            (0.04 + (0.33 * wash.spread)) * std::cbrt(min(1.0, 7.0 / wash.blooms));
        // Steps by the plastic number spread any count of pools evenly.
        const auto place = [&](int axis, double step) {
            const double even = std::fmod(Noise(wash.seed, 1).uniform(axis, 0) + (index * step), 1);
            return static_cast<float>(0.12 + (0.76 * even)) + pick(-0.05, 0.05);
        };
        whole_ = {width * place(0, 0.7548777), height * place(1, 0.5698403),
                  pick(0.7 * radius, 1.2 * radius)};
        const auto part = [&](double nearest, double farthest, double least, double most) {
            const float angle = pick(0, 2 * std::numbers::pi);
            const float away = whole_.radius * pick(nearest, farthest);
            return Disc{whole_.x + (away * std::cos(angle)), whole_.y + (away * std::sin(angle)),
                        whole_.radius * pick(least, most)};
        };
        lobes_[0] = part(0, 0.1, 0.6, 0.75);
        for (std::size_t i = 1; i < lobes_.size(); ++i) {
            lobes_[i] = part(0.4, 0.7, 0.25, 0.5);
        }
        backrun_ = part(0.2, 0.6, 0.25, 0.5);
        backrun_strength_ = clamp(pick(-0.2, 1.5), 0, 1);
        low_side_ = part(0.7, 0.9, 1, 1);
        load_ = pick(0.7, 1.15);
        shift_ = {pick(0, 100), pick(0, 100)};
    }

    // Nothing is painted outside this.
    Disc bounds() const { return {whole_.x, whole_.y, 2 * whole_.radius}; }

    Fields fields(float x, float y) const {
        const float size = whole_.radius;
        float outline = lobes_[0].depth(x, y);
        for (const Disc& lobe : lobes_) {
            const float other = lobe.depth(x, y);
            outline =
                max(outline, other) +
                (0.06f * size * square(positive_part(1 - (abs(outline - other) / (0.24f * size)))));
        }
        if (outline < -0.7f * size) {
            return {outline, 0, 0, 0, outline};
        }
        const float u = (x / size) + shift_[0];
        const float v = (y / size) + shift_[1];
        // Where the paper beside it was wet, the pool has no rim and feathers away.
        const float wet = min(1.0f, 4 * bleed_) * smoothstep(-0.35f, 0.45f,
                                                             clouds_.at((0.7f * u) + 31, 0.7f * v) +
                                                                 (1.5f * (bleed_ - 0.6f)));
        const float flow = clouds_.layered(1.2f * u, (1.2f * v) + 47, 5, 0.55f);
        Fields at;
        at[softness] = size * square(wet) * (0.12f + (0.2f * bleed_));
        at[depth] = outline + (size * 0.13f * clouds_.layered(1.5f * u, 1.5f * v, 6, 0.46f)) +
                    (0.3f * at[softness] * flow);
        at[body] = load_ * max(0.12f, 0.6f + (0.27f * flow) +
                                          (0.38f * max(-0.9f, low_side_.depth(x, y) / size)));
        at[rim] = edge_ * square(1 - wet) *
                  positive_part(0.5f + (0.6f * at[body]) + (0.5f * clouds_.at(4 * u, 4 * v)));
        at[bloom] =
            backrun_.depth(x, y) + (size * 0.085f * clouds_.billows(3 * u, (3 * v) + 71, 5, 0.6f));
        return at;
    }

    // `tooth` is the height of the paper's grain, along which the water's edge catches.
    float density(const Fields& at, float tooth, float pixel) const {
        const float inside = at[depth] + (tooth * (0.0007f + (0.06f * at[softness])));
        const float blur = at[softness] + pixel;

        // Drying carries pigment to the edge.
        const float from_edge = positive_part(inside);
        const float dried =
            at[rim] * ((2.4f * falloff(from_edge, 0.005f)) + (0.7f * falloff(from_edge, 0.05f)));
        // Water that runs back into a damp pool pushes the pigment ahead of it, into a frill.
        const float back = at[bloom] + (0.0012f * tooth);
        const float within = smoothstep(-0.002f, 0.002f, back);
        const float cleared = within * (0.6f - (0.45f * falloff(positive_part(back), 0.06f)));
        const float frill = (1 - within) * 0.6f * falloff(positive_part(-back), 0.02f);
        const float fade = smoothstep(-0.35f, 0.75f, at[body]);
        return smoothstep(-blur, blur, inside) *
               ((at[body] * (1 + (backrun_strength_ * fade * (frill - cleared)))) + dried);
    }

private:
    const Clouds& clouds_;
    float bleed_;
    float edge_;
    Disc whole_;
    std::array<Disc, 6> lobes_;
    Disc backrun_;
    float backrun_strength_ = 0;
    Disc low_side_;  // toward which the pigment ran
    float load_ = 1;
    std::array<float, 2> shift_{};
};

// A strip of the canvas, one cell high.
struct Band {
    int top;
    int stride;   // a whole number of cells
    float pixel;  // its side
    std::vector<float> tooth;
    std::array<std::vector<float>, 2> pigments;
};

// A pool and its fields along the bottom of the band before.
class Pouring {
public:
    Pouring(const Pool& pool, int pigment) : pool_(pool), pigment_(pigment) {}

    void pour(Band& band) {
        const Disc bounds = pool_.bounds();
        if (abs((band.top * band.pixel) - bounds.y) > bounds.radius) {
            return;
        }
        const auto column = [&](float x) {
            return clamp(static_cast<int>(x / (cell * band.pixel)), 0, band.stride / cell);
        };
        const int first = column(bounds.x - bounds.radius);
        const auto along = [&](int y) {
            std::vector<Fields> row;
            for (int i = first, last = column(bounds.x + bounds.radius); i <= last; ++i) {
                row.push_back(pool_.fields(i * cell * band.pixel, y * band.pixel));
            }
            return row;
        };
        const std::vector<Fields> above = below_.empty() ? along(band.top) : std::move(below_);
        below_ = along(band.top + cell);
        for (std::size_t i = 0; i + 1 < above.size(); ++i) {
            if (above[i][depth] < -(1.2f * above[i][softness]) - (4 * cell * band.pixel)) {
                continue;
            }
            for (int y = 0; y < cell; ++y) {
                const std::size_t start = (y * band.stride) + ((first + i) * cell);
                pour_across(between(above[i], below_[i], y * (1.0f / cell)),
                            between(above[i + 1], below_[i + 1], y * (1.0f / cell)),
                            &band.tooth[start], band.pixel, &band.pigments[pigment_][start]);
            }
        }
    }

private:
    // One row of a cell, in a loop without branches that the compiler vectorises.
    void pour_across(const Fields& left, const Fields& right, const float* tooth, float pixel,
                     float* __restrict pigment) const {
        for (int x = 0; x < cell; ++x) {
            pigment[x] += pool_.density(between(left, right, x * (1.0f / cell)), tooth[x], pixel);
        }
    }

    Pool pool_;
    int pigment_;
    std::vector<Fields> below_;
};

// The light that each density of a pigment lets through. A density of 1 shows the pigment's colour.
class Pigment {
public:
    Pigment(const Color& color, double strength) : passed_(steps * densest) {
        for (std::size_t i = 0; i < passed_.size(); ++i) {
            // Paper takes up less of each further layer.
            const double laid = static_cast<double>(i) / steps;
            const double held = 1.2 * laid / (1 + (0.2 * laid));
            for (int c = 0; c < 3; ++c) {
                passed_[i][c] = std::pow(max(channels(color)[c], 0.02f),
                                         static_cast<float>(strength * color.alpha * held));
            }
        }
    }

    const Vec3f& passed(float density) const {
        return passed_[static_cast<int>(clamp(density * steps, 0, (steps * densest) - 1))];
    }

private:
    static constexpr int steps = 512;
    static constexpr int densest = 12;
    std::vector<Vec3f> passed_;
};

}  // namespace

void paint_wash(Canvas& canvas, const Wash& wash, const Color& first, const Color& second) {
    const Clouds clouds(Noise(wash.seed, 0));
    const float pixel = 1 / std::sqrt(static_cast<float>(canvas.width()) * canvas.height());
    std::vector<Pouring> pools;
    for (int i = 0; i < wash.blooms; ++i) {
        pools.emplace_back(Pool(wash, clouds, i, canvas.width() * pixel, canvas.height() * pixel),
                           i % 2);
    }
    const double strength = 0.85 * wash.intensity * std::sqrt(min(1.0, 7.0 / wash.blooms));
    const std::array<Pigment, 2> pigments = {Pigment(first, strength), Pigment(second, strength)};
    const auto granulation = static_cast<float>(wash.granulation);

    Band band{0, (canvas.width() + cell - 1) / cell * cell, pixel, {}, {}};
    band.tooth.resize(cell * band.stride);
    for (; band.top < canvas.height(); band.top += cell) {
        for (int y = band.top, i = 0; y < band.top + cell; ++y) {
            for (int x = 0; x < band.stride; ++x, ++i) {
                // Turned, so that the noise's lattice does not line up with the sheet.
                const float u = pixel * ((131.0f * x) + (57.0f * y));
                const float v = pixel * ((131.0f * y) - (57.0f * x));
                band.tooth[i] = clouds.layered(u, v, 2, 1);
            }
        }
        band.pigments.fill(std::vector<float>(band.tooth.size()));
        for (Pouring& pool : pools) {
            pool.pour(band);
        }
        for (int y = 0; y < min(cell, canvas.height() - band.top); ++y) {
            for (int x = 0, i = y * band.stride; x < canvas.width(); ++x, ++i) {
                // Grains settle in the paper's hollows.
                const float settled = 1 - (0.45f * granulation * band.tooth[i]);
                const Vec3f& a = pigments[0].passed(settled * band.pigments[0][i]);
                const Vec3f& b = pigments[1].passed(settled * band.pigments[1][i]);
                canvas.glaze(x, band.top + y, {a.x * b.x, a.y * b.y, a.z * b.z});
            }
        }
    }
}

}  // namespace tatter::paint
