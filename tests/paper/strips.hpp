// A strip that lies at an angle to the grid, cut from a square sheet by a mask.
#pragma once

#include "paper/papers.hpp"

namespace tatter::test {

template <class Inside>
MaskSpec mask_of(const Pair& size, const Inside& inside) {
    constexpr int side = 400;
    WearMap map = {side, side, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Pair at = {(((x + 0.5) / side) - 0.5) * size[0],
                             (0.5 - ((y + 0.5) / side)) * size[1]};
            map.levels.push_back(inside(at) ? 255 : 0);
        }
    }
    return {"", std::make_shared<WearMap>(std::move(map))};
}

struct SlantedStrip {
    double degrees = 0;  // from y to its length

    // In sheet coordinates.
    Pair point(double across, double along) const {
        const Vec3d at = rotation_about(2, radians(degrees)) * Vec3d{across, along, 0};
        return {at.x, at.y};
    }
    Pair across_and_along(const Pair& at) const {
        return SlantedStrip{-degrees}.point(at[0], at[1]);
    }

    Scene scene(double side, int nodes, const Pair& size) const {
        Scene scene = afloat(paper({side, side}, {nodes, nodes}));
        scene.sheets[0].material.scatter = 0;
        scene.sheets[0].mask = mask_of({side, side}, [&](const Pair& at) {
            const Pair own = across_and_along(at);
            return abs(own[0]) < size[0] / 2 && abs(own[1]) < size[1] / 2;
        });
        return scene;
    }
};

}  // namespace tatter::test
