// Runs a stack over many points in place, in 32 bits and on the calling thread.
#pragma once

#include <functional>

#include "shape/points.hpp"
#include "shape/program.hpp"

namespace tatter::shape {

using Mapper = std::function<void(const Program&, Points&)>;

void map_scalar(const Program& program, Points& points);
// With the widest instructions that the processor has.
void map_simd(const Program& program, Points& points);

}  // namespace tatter::shape
