// A layout that a host has written.
#pragma once

#include <functional>
#include <span>

#include "scene/place.hpp"
#include "scene/tuples.hpp"
#include "shape/custom.hpp"

namespace tatter {

// Lengths are in FieldSpec::unit.
struct LayoutCall {
    std::span<const double> options;
    int sheet = 0;
    int count = 1;
    double phase = 0;  // turns
    Pair size = {};    // of this sheet
};

struct LayoutType : shape::CustomType {
    std::function<Place(const LayoutCall&)> place;
};

}  // namespace tatter
