// The weave under a point, yarn by yarn: the model of the cloth shaders (spin.wgsl and weave.wgsl)
// seen from straight above, without its fibres. Places count crossings, whose middles lie at
// halves.
#pragma once

#include <array>
#include <vector>

#include "maps/texels.hpp"
#include "sheet/fray/interlacing.hpp"

namespace tatter::maps {

struct WovenPoint {
    Vec3f albedo;  // less the light that grooves lose
    float cover = 0;
    std::array<float, 2> tilt = {};
};

// The colour of a yarn that has come out of the cloth.
Vec3f freed_color(const Weave& weave, int axis, int yarn);

class Loom {
public:
    // Without `interlacing` the cloth is sound and perfectly even, so it repeats as its weave does.
    Loom(const Surface& cloth, const fray::Interlacing* interlacing);

    // Must come before the points of each row. It is quickest from the bottom up.
    void move_to(float y);
    // `blur` is a sample's size in metres, and `ink` is the print with straight alpha.
    WovenPoint at(float x, int face, float blur, const Rgba& ink) const;

private:
    // One yarn at one crossing.
    struct Spun {
        float level = 0;       // of its axis, in rises
        float half_width = 0;  // spacings; 0 where it is not in cloth
        float shift = 0;       // spacings
        float pale = 0;        // share of its fibres
        Vec3f dyed;
        Vec3f core;
    };
    struct Site {
        std::array<Spun, 2> yarns;
        float fading = 0;
    };
    struct Yarn;
    struct Pair;

    Site spin(int end, int pick) const;
    const Site& site(int end, int pick) const { return rows_[(pick + 4) % 4][end + margin]; }
    Yarn yarn_at(int axis, int number, float x, float side) const;
    Pair pair_at(int axis, float x, float side) const;
    WovenPoint look_of(int axis, const Pair& pair, const Pair& crosser, int face, float blur,
                       const Rgba& ink) const;

    static constexpr int margin = 2;  // crossings kept beyond each side

    const Surface& cloth_;
    const fray::Interlacing* interlacing_;
    fray::YarnGrid grid_;
    int ends_;
    std::array<float, 2> rise_ = {};  // m: half the height of a pick and of a warp
    float y_ = 0;
    std::array<std::vector<Site>, 4> rows_;
    std::array<int, 4> picks_ = {-9, -9, -9, -9};  // that the rows hold
};

}  // namespace tatter::maps
