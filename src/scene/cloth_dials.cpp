#include "scene/cloth_dials.hpp"

namespace tatter {

void apply_cloth(const ClothDials& /*dials*/, Scene& /*scene*/,
                 std::vector<schema::Warning>& warnings) {
    warnings.push_back({"physics", "cloth is not simulated yet, so the sheet is shown at rest"});
}

}  // namespace tatter
