// A run's report as JSON. Scripts depend on its names.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "solve/backend.hpp"
#include "world/event.hpp"
#include "world/report.hpp"

namespace tatter {

// In the order of `Backend`.
constexpr std::array<std::string_view, 3> backend_names = {"scalar", "cpu", "gpu"};

inline std::string name_of(Backend backend) {
    return std::string(backend_names[static_cast<std::size_t>(backend)]);
}

std::string report_json(const Report& report, Backend backend, const std::vector<Vec3d>& probes,
                        const std::vector<Event>& events = {});

}  // namespace tatter
