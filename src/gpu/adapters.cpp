#include "gpu/adapters.hpp"

#include <wgpu.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <string_view>

#include "gpu/native.hpp"

namespace tatter::gpu {
namespace {

void prepare_vulkan_loader() {
#ifdef __linux__
    // VK_ADD_DRIVER_FILES adds to the system's drivers, where VK_DRIVER_FILES would replace them.
    std::error_code ignored;
    if (std::filesystem::exists(TATTER_SOFTWARE_DRIVER, ignored)) {
        const char* const added = std::getenv("VK_ADD_DRIVER_FILES");
        const std::string before = added == nullptr ? "" : std::string(added) + ":";
        setenv("VK_ADD_DRIVER_FILES", (before + TATTER_SOFTWARE_DRIVER).c_str(), 1);
    }
    // Mesa's device-select layer asks Wayland which GPU to list first, and Wayland complains on
    // standard error outside a desktop session. Adapters are ranked here in any case.
    if (std::getenv("XDG_RUNTIME_DIR") == nullptr) {
        setenv("NODEVICE_SELECT", "1", 0);
    }
#endif
}

int rank_of(WGPUAdapterType type) {
    switch (type) {
        case WGPUAdapterType_DiscreteGPU:
            return 0;
        case WGPUAdapterType_IntegratedGPU:
            return 1;
        case WGPUAdapterType_CPU:
            return 3;
        default:
            return 2;
    }
}

}  // namespace

Handle create_instance() {
    static std::once_flag prepared;
    std::call_once(prepared, prepare_vulkan_loader);

    // OpenGL is left out: probing for it makes display libraries print to the terminal.
    WGPUInstanceExtras extras{};
    extras.chain.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
    extras.backends = WGPUInstanceBackend_Primary;
    WGPUInstanceDescriptor descriptor{};
    descriptor.nextInChain = &extras.chain;
    return own(wgpuCreateInstance(&descriptor), wgpuInstanceRelease);
}

AdapterInfo describe(const Handle& adapter) {
    WGPUAdapterInfo info{};
    wgpuAdapterGetInfo(native<WGPUAdapter>(adapter), &info);
    AdapterInfo result = {to_string(info.device), info.adapterType == WGPUAdapterType_CPU,
                          rank_of(info.adapterType)};
    wgpuAdapterInfoFreeMembers(info);
    return result;
}

std::vector<Handle> list_adapters(const Handle& instance) {
    auto* const source = native<WGPUInstance>(instance);
    std::vector<WGPUAdapter> found(wgpuInstanceEnumerateAdapters(source, nullptr, nullptr));
    if (!found.empty()) {
        found.resize(wgpuInstanceEnumerateAdapters(source, nullptr, found.data()));
    }
    std::vector<Handle> adapters;
    adapters.reserve(found.size());
    for (auto* const adapter : found) {
        adapters.push_back(own(adapter, wgpuAdapterRelease));
    }
    std::ranges::stable_sort(adapters, {}, [](const Handle& one) { return describe(one).rank; });
    return adapters;
}

}  // namespace tatter::gpu
