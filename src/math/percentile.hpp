#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace tatter {

// The value that this share of the values does not exceed (nearest rank); 0 if there are none.
inline double percentile(std::vector<double> values, double share) {
    if (values.empty()) return 0;
    const auto rank =
        static_cast<std::ptrdiff_t>(std::ceil(share * static_cast<double>(values.size())));
    const auto at =
        values.begin() + std::clamp<std::ptrdiff_t>(rank - 1, 0, std::ssize(values) - 1);
    std::ranges::nth_element(values, at);
    return *at;
}

}  // namespace tatter
