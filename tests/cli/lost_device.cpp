// Preloaded into the program, it destroys the WebGPU device just before submit number
// $LOSE_DEVICE_AT, or the first after a file of that name appears. wgpu-native then takes the
// device for lost.
#include <dlfcn.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace {

void* device = nullptr;
int submits = 0;

template <class Result, class... Arguments>
Result call(const char* name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

void lose_when_due() {
    const char* const when = std::getenv("LOSE_DEVICE_AT");
    if (++submits == std::strtol(when, nullptr, 10) || access(when, F_OK) == 0)
        call<void>("wgpuDeviceDestroy", device);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" void* wgpuDeviceGetQueue(void* opened) {
    device = opened;
    return call<void*>("wgpuDeviceGetQueue", opened);
}

extern "C" void wgpuQueueSubmit(void* queue, std::size_t count, const void* commands) {
    lose_when_due();
    call<void>("wgpuQueueSubmit", queue, count, commands);
}

extern "C" std::uint64_t wgpuQueueSubmitForIndex(void* queue, std::size_t count,
                                                 const void* commands) {
    lose_when_due();
    return call<std::uint64_t>("wgpuQueueSubmitForIndex", queue, count, commands);
}
// NOLINTEND(readability-identifier-naming)
