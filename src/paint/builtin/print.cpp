// Screen prints in a few flat inks, as many as there are numbers.
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "math/noise.hpp"
#include "paint/builtin/builtin.hpp"

namespace tatter::paint {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float border = 0.055f;  // of the short side

// Each runs from its palest ink to its darkest, and ends with an accent.
constexpr std::array<std::array<std::uint32_t, 5>, 9> palettes = {{
    {0xf6dfb8, 0xeda75f, 0xc8553d, 0x3b2a3f, 0xfff6e0},
    {0xd9ebe4, 0x7fb7ae, 0x2e7079, 0x14303f, 0xf08a4b},
    {0xf9d9cf, 0xee9a8f, 0x9c4f6b, 0x2f2a4f, 0xfdf1c9},
    {0xf1e9cf, 0xb4bf83, 0x5c8258, 0x1f3b32, 0xe2583e},
    {0xdde6f2, 0x8aa9d6, 0x3a5ba0, 0x18234b, 0xf6c244},
    {0xfaeccb, 0xf2c14e, 0xd9772f, 0x26444e, 0xd8432f},
    {0xefe3d6, 0xd3a588, 0xa45a41, 0x35262a, 0x3f8383},
    {0xe9e1f0, 0xb39ccb, 0x62579b, 0x231f40, 0xff9770},
    {0xfbe8d3, 0xf29e7d, 0x2a9d8f, 0x213f4d, 0xe9b640},
}};

enum Ink : std::uint8_t { pale, light, deep, dark, accent };

// x runs right and y down from the middle, and the picture's short side is 1.
class Press {
public:
    Press(Canvas& canvas, int number)
        : canvas_(canvas),
          dice_(number, 60),
          palette_(palettes[(4 * static_cast<std::size_t>(number)) % palettes.size()]) {
        const auto width = static_cast<float>(canvas.width());
        const auto height = static_cast<float>(canvas.height());
        pixels_ = min(width, height) * (1 - (2 * border));
        right_ = ((width / 2) - (border * min(width, height))) / pixels_;
        foot_ = ((height / 2) - (border * min(width, height))) / pixels_;
    }

    void hills() {
        sky(foot_);
        disc(between(-0.6f, 0.6f) * right_, -0.42f * foot_, between(0.11f, 0.17f), ink(accent));
        for (int layer = 0; layer < 4; ++layer) {
            const auto step = static_cast<float>(layer);
            const float wave = between(2.5f, 5.5f);
            const float start = between(0, 2 * pi);
            ridge(tone(1.2f + (0.6f * step)), [&](float x) {
                return (foot_ * (-0.08f + (0.25f * step))) +
                       (0.07f * std::sin((wave * x) + start)) +
                       (0.02f * std::sin((2.3f * wave * x) + (3 * start)));
            });
        }
    }

    void peaks() {
        sky(0.6f * foot_);
        disc(between(-0.6f, 0.6f) * right_, -0.58f * foot_, 0.08f, ink(accent));
        for (int layer = 0; layer < 3; ++layer) {
            const auto step = static_cast<float>(layer);
            for (int peak = 0; peak < 2; ++peak) {
                const float top = (peak == 0 ? -1.0f : 1.0f) * between(0.05f, 0.85f) * right_;
                const float height = foot_ * (between(-0.4f, -0.15f) + (0.34f * step));
                const auto slope = [&](float x) { return height + (1.05f * abs(x - top)); };
                ridge(tone(1.35f + (0.65f * step)), slope);
                fill(tone(1.7f + (0.65f * step)), {top, height, right_, foot_},
                     [&](float x, float y) {
                         return max(0.7f * (slope(x) - y), top + (0.25f * (y - height)) - x);
                     });
            }
        }
    }

    void sea() {
        const float horizon = between(0, 0.25f) * foot_;
        const float sun = between(-0.4f, 0.4f) * right_;
        sky(horizon);
        disc(sun, horizon - 0.1f, 0.23f, ink(accent));
        constexpr int swells = 7;
        for (int swell = 0; swell < swells; ++swell) {
            const float share = static_cast<float>(swell) / swells;
            const float level = horizon + ((foot_ - horizon) * share);
            ridge(tone(2 + share), [&](float x) {
                return level +
                       (0.018f * share * std::sin((x * (30 - (16 * share))) + (19 * share)));
            });
            const float reach = 0.2f * (1 - share) * between(0.6f, 1.1f);
            const float middle = sun + between(-0.02f, 0.02f);
            const float glint = level + (0.45f * (foot_ - horizon) / swells);
            fill(ink(accent), {middle - 0.3f, glint - 0.01f, middle + 0.3f, glint + 0.01f},
                 [&](float x, float y) {
                     return norm(max(abs(x - middle) - reach, 0.0f), y - glint) - 0.008f;
                 });
        }
    }

    void tiles() {
        const int columns = static_cast<int>(std::lround(6 * right_));
        const int rows = static_cast<int>(std::lround(6 * foot_));
        const float wide = 2 * right_ / static_cast<float>(columns);
        const float high = 2 * foot_ / static_cast<float>(rows);
        wash(ink(pale));
        for (int tile = 0; tile < columns * rows; ++tile) {
            const int row = tile / columns;
            const float left = (static_cast<float>(tile % columns) * wide) - right_;
            const float top = (static_cast<float>(row) * high) - foot_;
            const Box box = {left, top, left + wide, top + high};
            const int ground = choice(5);
            const int figure = (ground + 2 + choice(2)) % 5;
            fill(ink(ground), box, [](float, float) { return -1.0f; });
            const float u = 0.5f * static_cast<float>(choice(3));
            const float v = 0.5f * static_cast<float>(choice(3));
            const float radius = u == 0.5f || v == 0.5f ? 0.5f : 1;
            fill(ink(figure), box, [&](float x, float y) {
                return wide * (norm(((x - left) / wide) - u, ((y - top) / high) - v) - radius);
            });
        }
    }

    void arches() {
        wash(ink(pale));
        const float middle = between(-0.25f, 0.1f) * right_;
        const float spring = 0.45f - foot_ + between(0.1f, 0.2f);
        disc(middle + 0.3f, spring - 0.3f, 0.15f, ink(light));
        constexpr std::array inks = {dark, deep, accent, light, pale};
        for (int band = 0; band < 5; ++band) {
            const float radius = 0.37f - (0.072f * static_cast<float>(band));
            fill(
                ink(inks[band]), {middle - radius, spring - radius, middle + radius, foot_},
                [&](float x, float y) { return norm(x - middle, min(y - spring, 0.0f)) - radius; });
        }
    }

    void sprig() {
        const bool at_night = choice(2) == 0;
        wash(ink(at_night ? deep : pale));
        disc(between(-0.12f, 0.12f), -0.2f * foot_, 0.3f, ink(at_night ? dark : light));
        const Vec3f green = ink(at_night ? pale : dark);
        const float bow = between(-0.16f, 0.16f);
        const auto stem = [&](float y) {
            return bow * (square((y - foot_) / foot_) * 0.4f - 0.6f);
        };
        const float tip = 0.2f - (0.9f * foot_);
        fill(green, {-0.25f, tip, 0.25f, foot_},
             [&](float x, float y) { return abs(x - stem(y)) - 0.005f; });
        const int leaves = static_cast<int>(16 * foot_) | 1;
        for (int leaf = 0; leaf < leaves; ++leaf) {
            const float share = static_cast<float>(leaf) / static_cast<float>(leaves);
            const float y0 = std::lerp(tip, 0.85f * foot_, share);
            const float x0 = stem(y0);
            const float angle =
                leaf == 0 ? bow : (leaf % 2 == 0 ? 1.0f : -1.0f) * between(0.75f, 1.05f);
            const float half = 0.09f + (0.07f * share);
            const std::array way = {std::sin(angle), -std::cos(angle)};
            fill(green, {x0 - (2 * half), y0 - (2 * half), x0 + (2 * half), y0 + half},
                 [&](float x, float y) {
                     const float along = ((x - x0) * way[0]) + ((y - y0) * way[1]) - half;
                     const float aside = abs(((x - x0) * way[1]) - ((y - y0) * way[0]));
                     return norm(along, aside + (1.33f * half)) - (1.667f * half);
                 });
        }
    }

    void ripples() {
        const float x0 = between(-0.5f, 0.5f) * right_;
        const float y0 = between(-0.5f, 0.5f) * foot_;
        wash(ink(dark));
        constexpr int rings = 6;
        for (int ring = 0; ring < rings; ++ring) {
            const float share = 1 - (static_cast<float>(ring) / rings);
            disc(x0 * (1.2f - share), y0 * (1.2f - share), 0.68f * share,
                 ring == rings - 1 ? ink(accent) : tone((3.1f * share) - 0.6f));
        }
    }

private:
    using Box = std::array<float, 4>;  // left, top, right, bottom

    static float norm(float x, float y) { return std::sqrt((x * x) + (y * y)); }

    float between(float low, float high) {
        return std::lerp(low, high, static_cast<float>(dice_.uniform(draws_++, 0)));
    }
    int choice(int count) {
        return min(static_cast<int>(between(0, static_cast<float>(count))), count - 1);
    }

    Vec3f ink(int which) const { return rgb(palette_[which]); }

    // From 0, the palest ink, to 3, the darkest.
    Vec3f tone(float level) const {
        const int below = clamp(static_cast<int>(level), 0, 2);
        return mixed(ink(below), ink(below + 1), level - static_cast<float>(below));
    }

    int pixel(float at, int count) const {
        return static_cast<int>(std::lround((at * pixels_) + (0.5 * count)));
    }
    float place(int index, int count) const {
        return (static_cast<float>(index) + 0.5f - (0.5f * static_cast<float>(count))) / pixels_;
    }

    // Inks the box where `outside`, a distance, is below 0.
    template <class Distance>
    void fill(const Vec3f& color, const Box& box, const Distance& outside) {
        const int width = canvas_.width();
        const int height = canvas_.height();
        const int first = pixel(max(box[0], -right_), width);
        const int last = pixel(min(box[2], right_), width);
        for (int y = pixel(max(box[1], -foot_), height); y < pixel(min(box[3], foot_), height);
             ++y) {
            for (int x = first; x < last; ++x) {
                const float cover = 0.5f - (pixels_ * outside(place(x, width), place(y, height)));
                if (cover > 0) canvas_.blend(x, y, color, min(cover, 1.0f));
            }
        }
    }

    void wash(const Vec3f& color) {
        fill(color, {-right_, -foot_, right_, foot_}, [](float, float) { return -1.0f; });
    }

    void sky(float horizon) {
        for (int row = 0; row < canvas_.height(); ++row) {
            const float y = place(row, canvas_.height());
            fill(tone(min((y + foot_) / (horizon + foot_), 1.0f)),
                 {-right_, y - (0.5f / pixels_), right_, y + (0.5f / pixels_)},
                 [](float, float) { return -1.0f; });
        }
    }

    void disc(float x0, float y0, float radius, const Vec3f& color) {
        const float reach = radius + (1 / pixels_);
        fill(color, {x0 - reach, y0 - reach, x0 + reach, y0 + reach},
             [&](float x, float y) { return norm(x - x0, y - y0) - radius; });
    }

    // All that is below a skyline.
    template <class Skyline>
    void ridge(const Vec3f& color, const Skyline& skyline) {
        const int width = canvas_.width();
        std::vector<float> heights(width);
        float top = foot_;
        for (int x = 0; x < width; ++x) {
            heights[x] = skyline(place(x, width));
            top = min(top, heights[x]);
        }
        const float middle = 0.5f * static_cast<float>(width);
        fill(color, {-right_, top - (1 / pixels_), right_, foot_}, [&](float x, float y) {
            return 0.8f * (heights[static_cast<int>((x * pixels_) + middle)] - y);
        });
    }

    Canvas& canvas_;
    Noise dice_;
    std::array<std::uint32_t, 5> palette_;
    int draws_ = 0;
    float pixels_;  // in a unit
    float right_;
    float foot_;
};

}  // namespace

void draw_print(Canvas& canvas, int number) {
    constexpr std::array motifs = {&Press::ripples, &Press::hills,  &Press::tiles, &Press::sea,
                                   &Press::sprig,   &Press::arches, &Press::peaks};
    Press press(canvas, number);
    (press.*motifs[number % motifs.size()])();
}

}  // namespace tatter::paint
