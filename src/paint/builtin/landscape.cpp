// Misty ridges at sunrise, over a lake. Lengths are in heights of the picture, from its top left.
#include <array>
#include <vector>

#include "paint/builtin/builtin.hpp"
#include "paint/canvas.hpp"
#include "paint/clouds.hpp"

namespace tatter::paint {
namespace {

constexpr int width = 2048;
constexpr int height = 1536;
constexpr float pixel = 1.0f / height;
constexpr int shore_row = 1000;
constexpr float shore = shore_row * pixel;
constexpr float sun_x = 0.84f;
constexpr float sun_y = 0.372f;

struct Ridge {
    float level;      // of its crest, in the valley under the sun
    float left_rise;  // toward the picture's sides
    float right_rise;
    float relief;
    float frequency;
    float trees;  // their height
    float mist;   // the depth below the crest at which it is lost
    Vec3f color;
};

// From far to near.
constexpr std::array<Ridge, 6> ridges = {{
    {0.425f, 0.150f, 0.085f, 0.040f, 3.6f, 0, 0.13f, rgb(0xb095ad)},
    {0.475f, 0.115f, 0.110f, 0.036f, 3.1f, 0, 0.12f, rgb(0x857b9f)},
    {0.530f, 0.130f, 0.075f, 0.028f, 2.7f, 0, 0.12f, rgb(0x5b648c)},
    {0.585f, 0.095f, 0.115f, 0.020f, 2.9f, 0.008f, 0.12f, rgb(0x3a4e73)},
    {0.640f, 0.075f, 0.135f, 0.012f, 3.3f, 0.017f, 0.15f, rgb(0x203755)},
    {0.700f, 0.135f, 0.075f, 0.008f, 3.9f, 0.058f, 0.45f, rgb(0x0c1b2b)},
}};

float bell(float squared) {
    return 1 / square(1 + squared);
}

float sun_distance_squared(float x, float y) {
    return square(x - sun_x) + square(y - sun_y);
}

Vec3f sky(const Clouds& clouds, float x, float y) {
    constexpr std::array<Vec3f, 6> bands = {rgb(0x2c4f7e), rgb(0x5673a0), rgb(0x9c92b0),
                                            rgb(0xe6aaa2), rgb(0xfbc496), rgb(0xfdd3a0)};
    const float place = min(y / 0.1f, 4.999f);
    Vec3f color = mixed(bands[static_cast<int>(place)], bands[static_cast<int>(place) + 1],
                        place - std::floor(place));
    const float glow = bell((square(x - sun_x) / 0.3f) + (square(y - sun_y) / 0.05f));
    color = mixed(color, rgb(0xffd592), 0.9f * glow);

    // A flat layer of cloud in perspective, lit from below.
    const float away = 1 / (0.6f - min(y, 0.5f));
    const float u = (x - 0.7f) * away * 0.75f;
    const float v = (away * 1.9f) + (0.45f * u);
    const float cloud = clouds.layered(u + 3, v + 9, 6, 0.58f) * smoothstep(0.46f, 0.25f, y);
    const Vec3f lit = mixed(mixed(rgb(0xc997ab), rgb(0xffb896), y / 0.22f), rgb(0xffeab8), glow);
    color = mixed(color, lit, 0.8f * smoothstep(0.0f, 0.7f, cloud));
    color = mixed(color, mixed(rgb(0x6d6a95), rgb(0xd9948c), y / 0.3f),
                  0.55f * smoothstep(0.45f, 1.1f, cloud));

    const float from_sun = sun_distance_squared(x, y);
    color = mixed(color, rgb(0xfff0c4), bell(from_sun / 0.009f));
    return mixed(color, rgb(0xfffef4), smoothstep(square(0.031f), square(0.027f), from_sun));
}

// How much of each pixel above the shore a ridge and its trees cover.
class Silhouette {
public:
    Silhouette(const Clouds& clouds, int index)
        : crest_(width), trees_(ridges[index].trees > 0 ? width * shore_row : 0) {
        const Ridge& ridge = ridges[index];
        for (int i = 0; i < width; ++i) {
            const float x = i * pixel;
            const float rise = (ridge.left_rise * smoothstep(sun_x, 0.1f, x)) +
                               (ridge.right_rise * smoothstep(sun_x, 1.4f, x));
            const float relief = ridge.relief * (0.45f + (5 * rise));
            crest_[i] = ridge.level - rise +
                        (relief * clouds.billows(ridge.frequency * x * 0.7f, (7.31f * index) + 0.4f,
                                                 7, 0.46f));
        }
        const Noise dice(index, 1);
        const int count = ridge.trees > 0 ? static_cast<int>(9 / ridge.trees) : 0;
        for (int i = 0; i < count; ++i) {
            const int column = static_cast<int>(width * (i + dice.uniform(i, 0)) / count);
            const float sheltered = smoothstep(shore + 0.004f, shore - 0.02f, crest_[column]);
            plant(clouds, column,
                  ridge.trees * sheltered *
                      static_cast<float>(0.4 + (0.8 * square(dice.uniform(i, 1)))));
        }
    }

    float crest(int x) const { return crest_[x]; }

    float coverage(int x, int y) const {
        const float ground = clamp(y + 1 - (crest_[x] * height), 0, 1);
        return trees_.empty() ? ground : max(ground, trees_[(y * width) + x]);
    }

private:
    // A fir: a cone with ragged, drooping tiers.
    void plant(const Clouds& clouds, int column, float tall) {
        const float rows = tall * height;
        const float tip = (crest_[column] * height) - rows;
        for (int y = static_cast<int>(tip) + 1; y < min<float>(tip + (1.3f * rows), shore_row);
             ++y) {
            const float half = 0.17f * (y - tip);
            for (int x = max(0, column - static_cast<int>(2 * half) - 1);
                 x < min<float>(column + (2 * half) + 2, width); ++x) {
                const float out = abs(x - column);
                const float tier = clouds.at((3.7f * column) + (0.12f * (x - column)),
                                             17 * (y - tip - (0.45f * out)) / max(rows, 40.0f));
                float& covered = trees_[(y * width) + x];
                covered = max(covered, clamp((half * (1 + (0.8f * tier))) - out + 0.6f, 0, 1));
            }
        }
    }

    std::vector<float> crest_;
    std::vector<float> trees_;
};

Vec3f mist_color(float x) {
    return mixed(rgb(0xb9aec6), rgb(0xffd3a6), bell(square(x - sun_x) / 0.22f));
}

Vec3f slope(const Clouds& clouds, int index, float x, float y, float crest) {
    const Ridge& ridge = ridges[index];
    const float below = positive_part(y - crest);
    // Gullies run down from the crest, and mist drifts across them.
    const float gullies = clouds.layered((22 * x) + (14 * y) + (9.0f * index), 15 * y, 3, 0.6f);
    const float drift = clouds.layered((3 * x) + (5.0f * index), 20 * y, 3);
    const float glare = bell(sun_distance_squared(x, y) / 0.075f);
    const Vec3f rock = mixed(ridge.color * (1 + (0.035f * gullies)), rgb(0xf7a878), 0.9f * glare);
    const float lost = smoothstep(-0.1f, 1.3f, below * (1 + (0.4f * drift)) / ridge.mist);
    return mixed(rock, mist_color(x), lost * (0.8f - (0.085f * index)));
}

std::vector<Vec3f> above_the_shore(const Clouds& clouds) {
    std::vector<Silhouette> outlines;
    for (int i = 0; i < std::ssize(ridges); ++i) {
        outlines.emplace_back(clouds, i);
    }
    std::vector<Vec3f> view(width * shore_row);
    for (int row = 0; row < shore_row; ++row) {
        for (int column = 0; column < width; ++column) {
            const float x = column * pixel;
            const float y = row * pixel;
            Vec3f color;
            float open = 1;
            for (int i = static_cast<int>(ridges.size()) - 1; i >= 0 && open > 0; --i) {
                if (const float covered = outlines[i].coverage(column, row); covered > 0) {
                    color += slope(clouds, i, x, y, outlines[i].crest(column)) * (open * covered);
                    open *= 1 - covered;
                }
            }
            view[(row * width) + column] = open > 0 ? color + (sky(clouds, x, y) * open) : color;
        }
    }
    return view;
}

// Ripples tip the mirror, and more so near the viewer.
Vec3f lake(const Clouds& clouds, const std::vector<Vec3f>& view, int column, int row) {
    const float x = column * pixel;
    const float near = (row - shore_row) * pixel;
    const float away = 1 / (near + 0.05f);
    const float ripple = clouds.layered((x - 0.67f) * away * 2.2f, away * 17, 3, 0.6f);
    const float breeze =
        smoothstep(-0.3f, 0.7f, clouds.at((x - 0.67f) * away * 0.12f, (away * 0.9f) + 4));
    const float tipped = ripple * (0.002f + (near * (0.035f + (0.06f * breeze))));
    Vec3f color;
    constexpr int samples = 4;
    for (int i = 0; i < samples; ++i) {
        const float seen = shore - (near * (1.04f + (0.014f * i))) + tipped;
        const int from = clamp(column + static_cast<int>(0.12f * tipped * height), 0, width - 1);
        color += view[(clamp(static_cast<int>(seen * height), 0, shore_row - 1) * width) + from] /
                 samples;
    }
    // Water reflects less as the view steepens.
    const float glitter = bell(square(x - sun_x) / square(0.02f + (0.16f * near)));
    const Vec3f dimmed = {0.72f * color.x, 0.58f * color.y, 0.66f * color.z};
    color = mixed(color, dimmed + rgb(0x020c1a), (0.35f + (1.7f * near)) * (1 - (0.85f * glitter)));
    return mixed(color, rgb(0xffe2ae),
                 0.6f * glitter * smoothstep(0.1f, 0.9f, ripple) * smoothstep(0.0f, 0.2f, near));
}

// Each is two arched wings.
float birds(float x, float y) {
    constexpr std::array<std::array<float, 4>, 4> flock = {{{0.575f, 0.262f, 0.0135f, 0.15f},
                                                            {0.618f, 0.243f, 0.011f, -0.2f},
                                                            {0.642f, 0.279f, 0.0095f, 0.05f},
                                                            {0.680f, 0.266f, 0.0075f, 0.3f}}};
    for (const auto& [middle, level, span, bank] : flock) {
        const float out = abs(x - middle) / span;
        if (out < 1 && abs(y - level) < span) {
            const float wing =
                level - (span * out * (1.1f - (0.75f * out))) + (bank * (x - middle));
            return clamp((((0.12f * span * (1 - out)) - abs(y - wing)) * height) + 0.5f, 0, 1);
        }
    }
    return 0;
}

}  // namespace

Bitmap draw_landscape() {
    const Clouds clouds(Noise(4, 0));
    const Noise grain(4, 1);
    const std::vector<Vec3f> view = above_the_shore(clouds);
    Canvas canvas(width, height, {});
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const float x = column * pixel;
            const float y = row * pixel;
            Vec3f color =
                row < shore_row ? view[(row * width) + column] : lake(clouds, view, column, row);
            if (const float off = (y - shore) / (y < shore ? 0.016f : 0.007f); abs(off) < 8) {
                const float wisp = 0.3f + (0.2f * clouds.layered(4 * x, 45 * y, 3));
                color = mixed(color, mist_color(x), wisp * bell(square(off)));
            }
            color = mixed(color, rgb(0x43385a), 0.85f * birds(x, y));
            // A lens darkens the corners, and grain keeps the gradients from banding.
            const float vignette = 1.02f - (0.2f * (square(x - 0.72f) + square(y - 0.45f)));
            const auto speck = static_cast<float>(0.008 * (grain.uniform(column, row) - 0.5));
            canvas.blend(column, row, (color * vignette) + Vec3f{speck, speck, speck}, 1);
        }
    }
    return std::move(canvas).finish();
}

}  // namespace tatter::paint
