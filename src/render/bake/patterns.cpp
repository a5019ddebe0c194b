#include "render/bake/patterns.hpp"

#include "render/bake/field.hpp"

namespace tatter::render::bake {
namespace {

constexpr int side = 1024;

// `shade` is how many times over the light is hidden.
Field saturated(Field shade, int blur) {
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) shade.at(x, y) = min(shade.at(x, y), 1.0f);
    }
    shade.blur(blur);
    return shade;
}

Raster passing(const Field& near, const Field& far) {
    Raster pattern(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            pattern.at(x, y)[0] = (1 - near.at(x, y)) * (1 - far.at(x, y));
    }
    return pattern;
}

// A bowed twig, with pointed leaves on alternate sides.
void add_spray(Field& shade, Mark twig, float leaf, Chance& chance) {
    const float bow = chance.between(-0.09f, 0.09f);
    const int leaves = static_cast<int>(chance.between(7, 13));
    for (int i = 0; i < leaves; ++i) {
        const float step = 0.8f * leaf;
        shade.blot({twig.x, twig.y, twig.angle, 1.2f * step, 1.4f}, 0.7f);
        const float splay = i + 1 == leaves ? 0 : chance.between(0.5f, 1);
        const float angle = twig.angle + (i % 2 == 0 ? splay : -splay);
        const float length = leaf * chance.between(0.75f, 1.2f);
        shade.stamp({twig.x + (length * std::cos(angle)), twig.y + (length * std::sin(angle)),
                     angle, length, 0.3f * length},
                    [](float u, float v) { return abs(v) < (1 - (u * u)) * (1 - (0.25f * u)); });
        twig.x += step * std::cos(twig.angle);
        twig.y += step * std::sin(twig.angle);
        twig.angle += bow;
    }
}

Field foliage(int sprays, float leaf, int blur, int stream) {
    Field shade(side);
    Chance chance(stream);
    for (int i = 0; i < sprays; ++i) {
        Mark twig = shade.anywhere(chance, 1, 1);
        twig.angle = chance.between(-2.9f, -1.2f);  // they hang
        add_spray(shade, twig, leaf, chance);
    }
    // Whatever chance leaves, one spray reaches over the subject's upper right corner.
    add_spray(shade, {0.555f * side, 0.565f * side, -2.2f}, leaf, chance);
    return saturated(shade, blur);
}

}  // namespace

Raster blinds_pattern() {
    constexpr int pitch = 32;
    Field slats(side);
    Field frame(side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            slats.at(x, y) = y % pitch < 12 ? 0.85f : 0;
            const int from_middle = abs(x - 500);
            const bool mullion = abs(from_middle - 124) < 8;
            frame.at(x, y) = mullion || from_middle > 340 || abs(y - 524) > 260 ? 1 : 0;
        }
    }
    return passing(saturated(slats, 2), saturated(frame, 4));
}

Raster leaves_pattern() {
    Field far(side);
    far.add(foliage(34, 28, 7, 31), 0.7f);
    Field near(side);
    near.add(foliage(120, 14, 1, 32), 0.9f);
    return passing(near, far);
}

}  // namespace tatter::render::bake
