// The loop over points that the scalar and SIMD paths share.
#pragma once

#include <span>

#include "shape/maps.hpp"

namespace tatter::shape {

struct Sweep {
    std::span<const Kind> kinds;
    const float* numbers;     // Program::block
    std::span<float> floats;  // Points::floats
};

template <class Lanes, class Map>
void sweep_map(const Map& map, const float* header, float* first, const float* end) {
    using Real = typename Lanes::Real;
    const Real per_width = header[0];
    const Real per_height = header[1];
    for (float* block = first; block != end; block += Points::block_floats) {
        for (float* at = block; at != block + Points::lanes; at += Lanes::count) {
            auto point = Point<Real>::from(
                [&](int number) { return Lanes::load(at + (number * Points::lanes)); });
            apply(map, per_width, per_height, point);
            point.store_moved([&](int number, const Real& value) {
                Lanes::store(at + (number * Points::lanes), value);
            });
        }
    }
}

// Each deformer in turn runs over a batch that stays in the first-level cache.
template <class Lanes>
void sweep(const Sweep& job) {
    constexpr std::size_t batch = 16 * Points::block_floats;
    for (std::size_t done = 0; done < job.floats.size(); done += batch) {
        float* const first = job.floats.data() + done;
        const float* const end = first + min(batch, job.floats.size() - done);
        const float* numbers = job.numbers + Program::header_numbers;
        for (const Kind kind : job.kinds) {
            with_map(
                kind, [&](std::size_t number) { return typename Lanes::Real(numbers[number]); },
                [&](const auto& map) { sweep_map<Lanes>(map, job.numbers, first, end); });
            numbers += Program::map_numbers;
        }
    }
}

}  // namespace tatter::shape
