// Where a solver runs.
#pragma once

#include <cstdint>
#include <memory>

namespace tatter {

namespace gpu {
class Device;
}
namespace solve {
class Profile;
}

enum class Backend : std::uint8_t {
    scalar,  // plain floats on one thread: the yardstick
    cpu,     // SIMD and threads
    gpu,     // WebGPU compute
};

struct BackendOptions {
    Backend backend = Backend::cpu;
    int threads = 0;                               // for `cpu`; 0 is one for each core
    std::shared_ptr<gpu::Device> device = {};      // for `gpu`
    std::shared_ptr<solve::Profile> profile = {};  // if given, told the time of every pass
};

}  // namespace tatter
