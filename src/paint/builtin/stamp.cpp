// A postage stamp in three inks: a paper boat on patterned waves, before a low sun. Lengths are
// in widths of the stamp, from its top left. Shapes are depths: positive inside, negative outside.
#include <array>

#include "paint/builtin/builtin.hpp"
#include "paint/page.hpp"

namespace tatter::paint {
namespace {

constexpr int width = 1680;
constexpr int height = 2048;
constexpr float bottom = static_cast<float>(height) / width;
constexpr float margin = 0.072f;
constexpr float border = 0.024f;
constexpr float banner_top = 0.985f;
constexpr Vec3f paper = rgb(0xffffff);
constexpr Vec3f cream = rgb(0xfbf1dc);
constexpr Vec3f blue = rgb(0x14386b);
constexpr Vec3f gold = rgb(0xf6b632);
constexpr Vec3f coral = rgb(0xe65f45);

struct Point {
    float x;
    float y;
};

float distance(Point a, Point b) {
    return std::sqrt(square(a.x - b.x) + square(a.y - b.y));
}

Vec3f inked(const Vec3f& ground, const Vec3f& ink, float depth) {
    return mixed(ground, ink, (depth * width) + 0.5f);
}

// An engraver's parallel lines, which cover the share `tone` of the paper.
float hatching(float across, float period, float tone) {
    const float phase = (across / period) - std::floor(across / period);
    return tone <= 0 ? -1 : period * ((tone / 2) - abs(phase - 0.5f));
}

// Wavering lines that thin toward the horizon and toward the sun.
Vec3f sky(Point p) {
    constexpr Point sun = {0.635f, 0.425f};
    const float out = distance(p, sun) - 0.195f;
    const float across = p.y + (0.006f * std::sin((17 * p.x) + (7 * p.y)));
    const float tone = (1.42f - (1.85f * p.y)) * (0.25f + (0.75f * smoothstep(-0.02f, 0.16f, out)));
    const Vec3f lines = inked(cream, coral, min(hatching(across, 0.0165f, tone), out - 0.012f));
    const Vec3f disc = inked(gold, coral, hatching(across, 0.0165f, 1.3f * (p.y - 0.37f)));
    return inked(lines, disc, -out);
}

// One row of the overlapping fans that stand for the sea in Japanese patterns.
Vec3f waves(const Vec3f& ground, Point p, int row) {
    constexpr float radius = 0.104f;
    const float level = 0.765f + (0.047f * row);
    if (p.y < level - radius - 0.01f) {
        return ground;
    }
    const float shift = 0.5f + (row % 2 == 0 ? 0 : 0.9f * radius);
    const float middle = shift + (1.8f * radius * std::round((p.x - shift) / (1.8f * radius)));
    const float depth = radius - distance({p.x, min(p.y, level)}, {middle, level});
    const float tone = 0.42f + (0.058f * row);
    const Vec3f fan =
        inked(cream, blue, hatching(depth + 0.0095f - (0.0095f * tone), 0.019f, tone));
    return inked(inked(ground, cream, depth + 0.004f), fan, depth);
}

struct Facet {
    std::array<Point, 3> corners;  // clockwise
    float tone;                    // at the first side; it fades toward the opposite corner
};

// From back to front.
constexpr std::array<Facet, 7> boat_facets = {{
    {{{{0.0f, 0.04f}, {-0.35f, -0.095f}, {0.0f, -0.055f}}}, 0.62f},
    {{{{0.35f, -0.095f}, {0.0f, 0.04f}, {0.0f, -0.055f}}}, 0.62f},
    {{{{-0.2f, 0.04f}, {0.0f, -0.26f}, {0.0f, 0.04f}}}, 0},
    {{{{0.0f, 0.04f}, {0.0f, -0.26f}, {0.2f, 0.04f}}}, 0.42f},
    {{{{-0.215f, 0.15f}, {-0.35f, -0.095f}, {0.0f, -0.01f}}}, 0},
    {{{{0.35f, -0.095f}, {0.215f, 0.15f}, {0.0f, -0.01f}}}, 0.42f},
    {{{{0.215f, 0.15f}, {-0.215f, 0.15f}, {0.0f, -0.01f}}}, 0.3f},
}};

Vec3f boat(Vec3f color, Point at) {
    constexpr float pitch = 0.11f;
    const Point from = {at.x - 0.5f, at.y - 0.635f};
    const Point p = {(from.x * std::cos(pitch)) - (from.y * std::sin(pitch)),
                     (from.x * std::sin(pitch)) + (from.y * std::cos(pitch))};
    if (abs(p.x) > 0.36f || p.y < -0.285f || p.y > 0.16f) {
        return color;
    }
    for (const Facet& facet : boat_facets) {
        std::array<float, 3> inside{};
        float from_edge = 1;
        for (int i = 0; i < 3; ++i) {
            const Point a = facet.corners[i];
            const Point b = facet.corners[(i + 1) % 3];
            const Point side = {b.x - a.x, b.y - a.y};
            const float length = distance(a, b);
            inside[i] = ((side.x * (p.y - a.y)) - (side.y * (p.x - a.x))) / length;
            const float along =
                clamp(((side.x * (p.x - a.x)) + (side.y * (p.y - a.y))) / square(length), 0, 1);
            from_edge =
                min(from_edge, distance(p, {a.x + (along * side.x), a.y + (along * side.y)}));
        }
        const Vec3f face =
            inked(paper, blue, hatching(inside[0], 0.0105f, facet.tone * (1 - (5.5f * inside[0]))));
        color = inked(color, face, min(inside[0], min(inside[1], inside[2])));
        color = inked(color, blue, 0.0036f - from_edge);
    }
    return color;
}

Vec3f design(Point p) {
    const float in_print = min(min(p.x, 1 - p.x), min(p.y, bottom - p.y)) - margin;
    const float in_window = min(in_print - border, banner_top - p.y);
    Vec3f color = inked(paper, blue, in_print);
    color = inked(color, cream, 0.0015f - abs(in_window + 0.009f));
    if (in_window < -0.002f) {
        return color;
    }
    Vec3f view = p.y < 0.77f ? sky(p) : cream;
    for (int row = 0; row < 8; ++row) {
        view = waves(row == 2 ? boat(view, p) : view, p, row);
    }
    return inked(color, view, in_window);
}

}  // namespace

Bitmap draw_stamp(Toolkit& toolkit) {
    Canvas canvas(width, height, {});
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            canvas.blend(x, y, design({(x + 0.5f) / width, (y + 0.5f) / width}), 1);
        }
    }
    const Page page{canvas, toolkit};
    const auto write = [&](const char* text, double size, double tracking, const Vec3f& ink,
                           Align align, double inset, double middle) {
        page.write({text, {}}, {"serif", size * width, 700, tracking}, {ink.x, ink.y, ink.z, 1},
                   align, inset * width, middle * width);
    };
    write("25", 0.165, 0, paper, Align::left, 0.125, 0.185);
    write("VOYAGE", 0.108, 0.26, cream, Align::center, 0, 1.071);
    return std::move(canvas).finish();
}

}  // namespace tatter::paint
