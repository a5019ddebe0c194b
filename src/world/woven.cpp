#include "world/woven.hpp"

#include <algorithm>
#include <utility>

#include "math/archive.hpp"
#include "sheet/warping.hpp"

namespace tatter {

Woven::Woven(const Scene& scene, const SheetSpec& spec, const Body& body, solve::Region& region)
    : scene_(scene),
      spec_(spec),
      lattice_(body.lattice),
      region_(region),
      yarns_(weave_yarns(spec)),
      severings_(plan_cuts(lattice_, spec.cuts)) {}

void Woven::restart() {
    region_.write_yarns(yarns_);
    severed_ = 0;
    damaged_ = false;
    crossings_stale_ = true;
}

// Broken yarns have no counterparts in a sheet with another number of them.
bool Woven::take_over(Substance& old, double /*now*/, solve::Motion& /*motion*/) {
    const auto* const cloth = dynamic_cast<Woven*>(&old);
    if (cloth == nullptr) return false;
    const bool same = cloth->lattice_.nodes == lattice_.nodes &&
                      cloth->lattice_.yarns_per_span == lattice_.yarns_per_span &&
                      cloth->spec_.round == spec_.round;
    if (same && cloth->damaged_) {
        region_.copy_yarns(cloth->region_);
        damaged_ = true;
    }
    return same || !cloth->damaged_;
}

void Woven::keep(Archive& archive) {
    auto severed = static_cast<std::uint32_t>(severed_);
    archive.keep(severed, damaged_);
    Archive::check(severed <= severings_.size());
    severed_ = severed;
    crossings_stale_ |= archive.loading();
}

bool Woven::follow_script(double now) {
    const std::span<const Severing> left = std::span(severings_).subspan(severed_);
    const std::span due(left.begin(), std::ranges::lower_bound(left, now, {}, &Severing::time));
    severed_ += due.size();
    return sever(due);
}

bool Woven::cut(const Pair& from, const Pair& to) {
    return sever(plan_cuts(lattice_, {{from, to}}));
}

bool Woven::sever(std::span<const Severing> severings) {
    if (severings.empty()) return false;
    region_.sever(severings);
    damaged_ = crossings_stale_ = true;
    return true;
}

bool Woven::observe(const solve::SheetResult& result, const std::vector<int>& /*held*/) {
    damaged_ |= result.severed;
    crossings_stale_ |= result.severed;
    return result.unlinked > 0;
}

void Woven::describe_yarns(Surface& surface) const {
    const MaterialSpec& material = spec_.material;
    const auto pair = [](double a, double b) {
        return std::array{static_cast<float>(a), static_cast<float>(b)};
    };
    const auto section = [&](const YarnSpec& yarn) {
        return pair(yarn.width / yarn.spacing, yarn.height / yarn.spacing);
    };
    surface.weave = lay_weave(material, lattice_);
    surface.warp_section = section(material.warp);
    surface.weft_section = section(material.weft);
    // Both families are taken to be spun from one fibre, so mass goes with strength.
    const double mass_by_strength =
        material.areal_density / ((material.warp.strength / material.warp.spacing) +
                                  (material.weft.strength / material.weft.spacing));
    surface.linear_density =
        pair(material.weft.strength * mass_by_strength, material.warp.strength * mass_by_strength);
}

void Woven::describe(Surface& surface) {
    if (surface.crossings.empty()) describe_yarns(surface);
    surface.gravity = vec_cast<float>(to_vec(scene_.gravity));
    const solve::Deformation deformation = region_.deformation();
    for (int node = 0; node < lattice_.count(); ++node) {
        SurfaceNode& shown = surface.nodes[node];
        for (int axis = 0; axis < 2; ++axis) {
            shown.strain[axis] = shown.linked[axis] ? deformation.strain[axis][node] : 0;
            shown.slip[axis] = deformation.slip[axis][node];
        }
    }
    if (!std::exchange(crossings_stale_, false)) return;
    const std::array<YarnGaps, 2> gaps = region_.gaps();
    surface.crossings = yarns_.crossings;
    for (int axis = 0; axis < 2; ++axis) open_gaps(lattice_, axis, gaps[axis], surface.crossings);
    ++surface.crossings_revision;
}

void Woven::hash_mechanics(Hash& hash) const {
    const MaterialSpec& material = spec_.material;
    hash.add(material.warp).add(material.weft).add(material.shear).add(material.shear_lock);
    hash.add(yarns_.pressure);
    for (const YarnFamily& family : yarns_.families)
        hash.add(family.section).add(family.gaps.severed);
}

}  // namespace tatter
