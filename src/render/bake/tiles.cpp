#include "render/bake/tiles.hpp"

#include "render/bake/field.hpp"

namespace tatter::render::bake {
namespace {

float signed_channel(float deviations) {
    return 0.5f + (0.125f * deviations);
}

template <class Texel>
Raster tile_of(int side, Texel texel) {
    Raster tile(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) tile.at(x, y) = texel(x, y);
    }
    return tile;
}

// A tone, the slope of a height and a fourth field as it is.
Raster relief_tile(const Field& tone, const Field& height, const Field& last) {
    const float per_tone = 1 / tone.deviation();
    const float per_slope = 1 / height.roughness();
    return tile_of(tone.side(), [&](int x, int y) {
        const auto [along_x, along_y] = height.slope(x, y);
        return Rgba{signed_channel(tone.at(x, y) * per_tone), signed_channel(along_x * per_slope),
                    signed_channel(along_y * per_slope), signed_channel(last.at(x, y))};
    });
}

// Wood pulp: fibres 1 to 3 mm long, of which more lie along the machine's direction, y.
Field felt(int side) {
    Field field(side);
    Chance chance(1);
    for (int i = 0; i < 60000; ++i) {
        Mark mark = field.anywhere(chance, chance.between(5, 16), 1);
        mark.angle += 0.25f * std::sin(2 * mark.angle);
        field.fibre(mark, chance.sign() * chance.between(0.3f, 1), chance);
    }
    return field;
}

// What unbleached pulp keeps: pale and dark fibres, bundles of them (shives) and specks of bark.
Field strays(int side) {
    Field field(side);
    Chance chance(2);
    for (int i = 0; i < 2600; ++i) {
        const float strength = 0.8f + (3.2f * std::pow(chance.between(0, 1), 3.0f));
        field.fibre(field.anywhere(chance, chance.between(8, 36), 1), chance.sign() * strength,
                    chance);
    }
    for (int i = 0; i < 170; ++i) {
        const Mark shive = field.anywhere(chance, chance.between(4, 17), chance.between(1, 2.2f));
        field.blot(shive, i % 4 == 0 ? 3 : -chance.between(1.5f, 4.5f));
    }
    for (int i = 0; i < 520; ++i) {
        const float radius = 1.2f + (3 * std::pow(chance.between(0, 1), 5.0f));
        field.blot(field.anywhere(chance, 1.3f * radius, radius), -chance.between(2, 6));
    }
    return field;
}

Raster make_fibres() {
    constexpr int side = 1024;
    const Field fibres = felt(side);
    const Field fine = mottle(side, 4, 3);
    const Field coarse = mottle(side, 11, 4);
    Field tone(side);
    tone.add(fibres, 0.8f / fibres.deviation());
    tone.add(fine, 0.4f);
    tone.add(coarse, 0.22f);
    Field height(side);
    height.add(fibres, 0.6f / fibres.roughness());
    height.add(fine, -0.6f / fine.roughness());
    height.add(mottle(side, 10, 5), 0.45f / coarse.roughness());
    return relief_tile(tone, height, strays(side));
}

// The feed's uneven speed leaves bands across the sheet, and worn dots leave streaks along it.
Field bands(int side) {
    const Field lines = mottle(side, 2, 6);
    const Field broad = mottle(side, 9, 7);
    Field field(side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            field.at(x, y) = (0.6f * lines.at(0, y)) + (0.6f * broad.at(0, y)) +
                             (0.05f * std::pow(lines.at(x, side / 2), 3.0f));
        }
    }
    return field;
}

Raster make_clouds() {
    constexpr int side = 512;
    Field formation = mottle(side, 2.2f, 8);
    formation.add(mottle(side, 4.5f, 9), 0.8f);
    formation.add(mottle(side, 11, 10), 0.4f);
    formation.add(mottle(side, 30, 11), 0.2f);
    Field cockle = mottle(side, 64, 12);
    cockle.add(mottle(side, 26, 13), 0.26f);
    cockle.add(mottle(side, 10, 14), 0.045f);
    return relief_tile(formation, cockle, bands(side));
}

// Foxing comes in colonies. A spot is a dark heart in a halo, with an uneven outline.
Field foxing(int side, int colonies, int stream) {
    Field field(side);
    Chance chance(stream);
    for (int colony = 0; colony < colonies; ++colony) {
        const Mark middle = field.anywhere(chance, 1, 1);
        const float spread = chance.between(10, 70);
        for (int spots = static_cast<int>(chance.between(1, 9)); spots > 0; --spots) {
            const float radius = 1.3f + (6.5f * std::pow(chance.between(0, 1), 4.0f));
            const float strength = chance.between(0.15f, 0.6f);
            const float x = middle.x + (spread * chance.between(-1, 1) * chance.between(0, 1));
            const float y = middle.y + (spread * chance.between(-1, 1) * chance.between(0, 1));
            field.blot({x, y, chance.angle(), 3.2f * radius, 2.6f * radius}, 0.3f * strength);
            for (int lobe = 0; lobe < 4; ++lobe) {
                field.blot({x + (radius * chance.between(-0.6f, 0.6f)),
                            y + (radius * chance.between(-0.6f, 0.6f)), chance.angle(), radius,
                            0.7f * radius},
                           0.5f * strength);
            }
        }
    }
    return field;
}

Raster make_age() {
    constexpr int side = 1024;
    Field stains = mottle(side, 130, 15);
    stains.add(mottle(side, 45, 16), 0.5f);
    stains.add(mottle(side, 14, 17), 0.25f);
    const float per_stain = 1 / stains.deviation();
    const Field early = foxing(side, 45, 18);
    const Field late = foxing(side, 170, 19);
    return tile_of(side, [&](int x, int y) {
        return Rgba{signed_channel(stains.at(x, y) * per_stain), early.at(x, y), late.at(x, y), 0};
    });
}

// Crumpling leaves straight ridges that end in points, with flat facets between them, and many more
// short ridges than long ones. Each mark is a long, low pyramid.
Raster make_wrinkles() {
    constexpr int side = 1024;
    Field height(side);
    Chance chance(20);
    for (const auto& [count, length, steepness] :
         {std::array{70.f, 190.f, 1.f}, {240.f, 80.f, 0.85f}, {420.f, 34.f, 0.6f}}) {
        for (int i = 0; i < static_cast<int>(count); ++i) {
            const float size = length * chance.between(0.6f, 1.4f);
            const Mark mark = height.anywhere(chance, size, size * chance.between(0.25f, 0.7f));
            const float peak = chance.sign() * steepness * chance.between(0.3f, 1) * mark.width;
            const float shift = chance.between(-0.6f, 0.6f);
            height.stamp(mark, [=](float u, float v) {
                const float along =
                    u > shift ? (u - shift) / (1 - shift) : (shift - u) / (1 + shift);
                const float rise = positive_part(1 - along - abs(v));
                return peak * rise * (0.75f + (0.25f * rise));
            });
        }
    }
    const float per_slope = 1 / height.roughness();
    return tile_of(side, [&](int x, int y) {
        const auto [along_x, along_y] = height.slope(x, y);
        const float bend = height.at(x - 1, y) + height.at(x + 1, y) + height.at(x, y - 1) +
                           height.at(x, y + 1) - (4 * height.at(x, y));
        return Rgba{signed_channel(along_x * per_slope), signed_channel(along_y * per_slope),
                    0.4f * abs(bend) * per_slope, 0};
    });
}

}  // namespace

const Raster& fibre_tile() {
    static const Raster tile = make_fibres();
    return tile;
}

const Raster& cloud_tile() {
    static const Raster tile = make_clouds();
    return tile;
}

const Raster& age_tile() {
    static const Raster tile = make_age();
    return tile;
}

const Raster& wrinkle_tile() {
    static const Raster tile = make_wrinkles();
    return tile;
}

}  // namespace tatter::render::bake
