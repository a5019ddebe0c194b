// A sheet's maps show it as it ends up. Patches that look as it did at the start lie over the
// places that change, and each shrinks to nothing when its place tears.
#pragma once

#include "io/gltf/part.hpp"

namespace tatter::gltf {

struct Patch {
    std::vector<std::uint32_t> corners;       // of the sheet, anticlockwise
    std::vector<std::uint32_t> covered = {};  // its other vertices that lie under the patch
    std::size_t gone = 0;                     // the first frame without it
};

// Adds the sheet too. `at_start` is called only if there are patches.
void add_patched(Output& out, Part sheet, const std::vector<Patch>& patches,
                 const std::function<maps::Sheet()>& at_start, bool woven);

}  // namespace tatter::gltf
