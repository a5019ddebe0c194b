// Quality levels, which choose the resolution of simulated sheets.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "scene/key.hpp"

namespace tatter {

// In the order of `Quality`.
inline constexpr std::array<std::string_view, 6> quality_names = {"lowest", "low",     "medium",
                                                                  "high",   "highest", "auto"};

std::string_view name_of(Quality level);

// The nodes along x and y of simulated paper that gives no grid. The level is not `automatic`.
std::array<int, 2> paper_grid(const Pair& size, Quality level);

// Whether the scene's level has a say in this sheet's resolution.
bool follows_quality(const SheetSpec& sheet, const QualitySpec& quality);

// Gives each such sheet the resolution of a named level, once. Throws a KeyError if the scene then
// passes a limit.
void apply_quality(Scene& scene);

// Replaces `auto` by the finest level that needs at most so many nodes of cloth, or else by the
// coarsest, and applies it. A node of paper counts as two.
void fit_quality(Scene& scene, std::int64_t nodes);

namespace schema {
Key quality_key(std::optional<QualitySpec>& quality);
Key yarns_per_span_key(SheetSpec& sheet, const Scene& scene);
}  // namespace schema

}  // namespace tatter
