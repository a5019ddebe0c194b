// One device for all the tests of a process.
#pragma once

#include <memory>

#include "gpu/device.hpp"

namespace tatter {

inline const std::shared_ptr<gpu::Device>& shared_device() {
    // Never destroyed: drivers unload their own state at exit, in an order of their choosing.
    static const auto* const device = new std::shared_ptr<gpu::Device>(gpu::Device::open());
    return *device;
}

}  // namespace tatter
