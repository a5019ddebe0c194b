// One sheet, recorded frame by frame. Its mesh can be made only once all its tears are known.
#pragma once

#include <memory>
#include <optional>

#include "io/gltf/part.hpp"
#include "sheet/snapshot.hpp"

namespace tatter::gltf {

class Track {
public:
    virtual ~Track() = default;

    // False if the sheet has become one that this track cannot hold.
    virtual bool takes(const SheetSpec& spec) const = 0;
    virtual void add(const SheetSpec& spec, SheetView sheet) = 0;
    // Its maps take this share of the usual texels.
    virtual void write(Output& out, const std::string& name, const Faces& prints, float share) = 0;
};

// Sheets that look alike are baked once.
using SharedMaterials = std::shared_ptr<std::optional<MaterialPair>>;

std::unique_ptr<Track> cloth_track();
std::unique_ptr<Track> paper_track(
    SharedMaterials shared = std::make_shared<std::optional<MaterialPair>>());
std::unique_ptr<Track> strip_track();

// Up to two sheets have full maps, and more share as much between them.
inline float share_among(std::size_t sheets) {
    return 2 / static_cast<float>(max<std::size_t>(sheets, 2));
}

inline int texels_of(int usual, float share) {
    return static_cast<int>(static_cast<float>(usual) * share);
}

}  // namespace tatter::gltf
