// Reading and writing single texels of a sheet's maps.
#pragma once

#include "math/vec.hpp"
#include "render/bake/raster.hpp"

namespace tatter::maps {

using render::bake::Raster;
using render::bake::Rgba;

inline Vec3f rgb(const Rgba& texel) {
    return {texel[0], texel[1], texel[2]};
}

inline Vec3f times(const Vec3f& a, const Vec3f& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T>
T mixed(const T& from, const T& to, float share) {
    return from + ((to - from) * share);
}

inline float saturate(float value) {
    return clamp(value, 0.0f, 1.0f);
}

enum class Beyond : bool { clamp, repeat };

// Bilinear, with the raster spanning 0 to 1.
Rgba sample(const Raster& raster, float u, float v, Beyond beyond);

// A print in linear light and no finer than a map of this size; `bare` if there is none.
Raster fitted(const Bitmap& print, int width, int height, const Rgba& bare);

Bitmap blank(int width, int height);

// These count x from the sheet's left and y from its bottom, whichever face (0 or 1) the map is of.
// Levels are rounded to multiples of `step`: noise hides that, and the map packs far smaller.
void put_color(Bitmap& map, int face, int x, int y, const Vec3f& linear, float alpha, int step);
// `tilt` is that of the face's own normal, along the sheet's x and y.
void put_normal(Bitmap& map, int face, int x, int y, std::array<float, 2> tilt, int step);

}  // namespace tatter::maps
