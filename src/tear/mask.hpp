// The outline that a picture's alpha, or an ellipse, cuts from a sheet.
#pragma once

#include <vector>

#include "sheet/lattice.hpp"
#include "tear/plane.hpp"

namespace tatter::tear {

class Mask {
public:
    // With neither, it is the whole sheet.
    Mask(const SheetSpec& sheet, const Lattice& lattice);

    // Above 0 on paper, and 0 on the outline.
    double level(Flat point) const;
    // For the cell above and to the right of each node, the share that is paper.
    const std::vector<float>& coverage() const { return coverage_; }

private:
    double picture_level(Flat point) const;

    std::shared_ptr<const WearMap> map_;
    bool round_;
    Pair size_;
    std::vector<float> coverage_;
};

}  // namespace tatter::tear
