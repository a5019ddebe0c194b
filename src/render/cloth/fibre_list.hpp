// Chooses the fibres that a frame draws. The shader works out where each of them runs.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "render/cloth/frustum.hpp"
#include "sheet/fray/courses.hpp"

namespace tatter::render {

// These two mirror their namesakes in fibres.wgsl.
struct Fibre {
    std::uint32_t source = 0;       // the knot or the plot that it grows from
    std::uint32_t kind_number = 0;  // its kind, above 16 bits that tell it from the source's others
    float merged = 0;               // how many real fibres it stands for
};

// A node's block of cloth.
struct Plot {
    Vec3f position;
    float column = 0;
    Vec3f normal;
    float row = 0;
    std::array<std::array<float, 4>, 4> reach = {};
};

// Where fibres are finer than the pixels, one is drawn for several, so far views stay cheap.
class FibreList {
public:
    void clear();
    // The tufts of all broken ends, coarsely. Other fibres are too sparse to cast a shadow.
    void add_shadows(std::span<const fray::Knot> knots);
    // The tufts in view, and the hair along threads.
    void add_threads(const Frustum& view, std::span<const fray::Knot> knots, bool with_hair);
    // Fuzz where it can be seen, which from afar is on silhouettes alone, and hair along rims.
    void add_cloth(const Frustum& view, const Surface& surface, const Mesh& mesh,
                   const fray::Interlacing& interlacing);
    // Lists the fibres of all that was added since the last call, merged to about this many lines
    // at most.
    void grow(float budget);

    const std::vector<Fibre>& fibres() const { return fibres_; }
    const std::vector<Plot>& plots() const { return plots_; }

private:
    struct Seedling {
        Fibre first;
        float lines = 0;   // to be drawn
        float offset = 0;  // from 0 to 1: where that number is rounded up
    };

    void add_tuft(std::span<const fray::Knot> knots, std::size_t tip, float pixel);
    void sow(std::size_t source, int kind, float count, float pixel, std::uint32_t seed);

    std::vector<Seedling> seedlings_;
    std::vector<Fibre> fibres_;
    std::vector<Plot> plots_;
};

}  // namespace tatter::render
