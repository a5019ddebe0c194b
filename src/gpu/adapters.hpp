// Finds the machine's drivers and adapters.
#pragma once

#include <string>
#include <vector>

#include "gpu/resources.hpp"

namespace tatter::gpu {

struct AdapterInfo {
    std::string name;
    bool software = false;
    int rank = 0;  // lower is likely faster
};

Handle create_instance();
AdapterInfo describe(const Handle& adapter);
// Best first.
std::vector<Handle> list_adapters(const Handle& instance);

}  // namespace tatter::gpu
