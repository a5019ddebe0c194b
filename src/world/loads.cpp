#include "world/loads.hpp"

#include <algorithm>

namespace tatter {
namespace {

// A load is a spring so soft and so long that no motion of the sheet changes its pull.
constexpr double load_stiffness = 1e-12;  // N/m

double share_at(const LoadSpec& load, double time) {
    constexpr double slack = 1e-9;  // s; a step that ends at the release still bears it
    if (time < load.start || time > load.release.value_or(time) + slack) return 0;
    return load.ramp > 0 ? min((time - load.start) / load.ramp, 1.0) : 1;
}

}  // namespace

void ask_loads(const SheetSpec& spec, const Body& body, double time, solve::Holding& holding) {
    for (auto share = body.loaded.begin(); share != body.loaded.end();) {
        const int node = share->node;
        Vec3d force;
        for (; share != body.loaded.end() && share->node == node; ++share) {
            const LoadSpec& load = spec.loads[share->load];
            force += to_vec(load.force) * (share->share * share_at(load, time));
        }
        if (length(force) == 0) continue;
        holding.targets.push_back(
            {node, vec_cast<float>(force / load_stiffness), static_cast<float>(load_stiffness)});
    }
}

bool loads_change_between(const SheetSpec& spec, double from, double to) {
    return std::ranges::any_of(spec.loads, [&](const LoadSpec& load) {
        return share_at(load, from) != share_at(load, to);
    });
}

}  // namespace tatter
