// The sheets as a few hundred small discs, which hide the surroundings and pass light on.
#pragma once

#include <cstdint>
#include <vector>

#include "render/chart.hpp"
#include "render/props/props.hpp"
#include "scene/limits.hpp"
#include "scene/scene.hpp"
#include "sheet/artwork.hpp"
#include "sheet/snapshot.hpp"

namespace tatter::render {

// Mirrors RigSurfel in surfels.wgsl.
struct Surfel {
    Vec3f position;
    float across = 0;  // sheet coordinates, moved apart from sheet to sheet
    Vec3f area;        // m^2 along the front's normal, times the share of light that it stops
    float up = 0;
    std::array<float, 2> albedo = {};  // of the front and the back
    float translucency = 0;
    float spacing = 0;  // m to its neighbours
};

// What is added to the x of a sheet's coordinates, so that no two sheets seem to be joined.
inline float sheet_shift(std::size_t sheet) {
    return 20 * static_cast<float>(sheet);
}

// The same for a field's sheets, which come after all that a scene can have of others.
inline float field_sheet_shift(std::size_t sheet) {
    return sheet_shift(limits::sheets + limits::colliders + sheet);
}

class Surfels {
public:
    static constexpr int most = 1024;
    // A field of more has none.
    static constexpr std::size_t most_field_sheets = 256;

    // The artwork must outlive it.
    Surfels(const Scene& scene, const Artwork& artwork);

    void update(const Snapshot& snapshot, const Props& props);
    const std::vector<Surfel>& all() const { return all_; }
    // The share of light that the most opaque sheet stops.
    float opacity() const { return opacity_; }

private:
    struct Patch {
        Spot spot;
        std::array<float, 2> albedo = {};
    };
    struct Sheet {
        SheetPoint size = {};
        const Faces* faces = nullptr;
        float bare_albedo = 0;
        float translucency = 0;
        float opacity = 1;
        std::uint64_t layout = 0;
        std::vector<Patch> patches;
        float patch_area = 0;  // m^2
    };

    static void lay_out(Sheet& sheet, const PaperSurface& paper, SheetGrid grid);
    void add(const Surface& cloth, std::size_t index, int count);
    void add(const PaperSurface& paper, std::size_t index, int count);
    void add(const Prop& prop, std::size_t index);
    void add(const FieldView& field, int count);

    const Artwork* artwork_;
    std::vector<Sheet> sheets_;
    std::vector<Surfel> all_;
    float opacity_ = 1;
};

}  // namespace tatter::render
