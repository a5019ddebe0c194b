// A stack of deformers as WGSL, printed from the maps that the CPU runs.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "shape/program.hpp"

namespace tatter::shape {

// Declares the following, for all stacks of these kinds. Lengths are in the sheet's unit.
//
//   struct ShapePoint { position: vec3f, along_x: vec3f, along_y: vec3f, uv: vec2f }
//   fn shape_flat(at: vec2f, first: u32) -> ShapePoint          // the flat sheet's point
//   fn shape_stack(start: ShapePoint, first: u32) -> ShapePoint
//   fn shape_normal(point: ShapePoint) -> vec3f                 // of the front; unit and finite
//
// `block` names an array of vec4f that the caller declares, uniform or storage, such as
// "sheet.shape". It holds Program::block from index `first` on, so many sheets can share it.
std::string stack_wgsl(std::span<const Kind> kinds, std::string_view block);

// The same for any stack of these kinds, which the caller runs one deformer at a time. `kind` is a
// Kind, and `index` the deformer's place in its stack.
//
//   fn shape_deformer(kind: u32, p: ShapePoint, first: u32, index: u32) -> ShapePoint
std::string deformer_wgsl(std::span<const Kind> kinds, std::string_view block);

}  // namespace tatter::shape
