// What a browser cannot do: opening a device at once, and waiting for it.
#include <wgpu.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "gpu/adapters.hpp"
#include "gpu/device.hpp"
#include "gpu/native.hpp"

namespace tatter::gpu {
namespace {

// Later errors tend to follow from the first.
void keep_first(void* destination, WGPUStringView message) {
    auto& kept = *static_cast<std::string*>(destination);
    if (kept.empty()) {
        kept = to_string(message);
        kept.erase(kept.find_last_not_of(" \n") + 1);
        kept = kept.empty() ? "no reason given" : kept;
    }
}

}  // namespace

std::shared_ptr<Device> Device::open() {
    std::string failures;
    if (auto device = open_first(true, failures)) {
        return device;
    }
    throw Error("no usable graphics adapter: install a Vulkan driver for the GPU, or Mesa's " +
                std::string("lavapipe to draw without one") + failures);
}

std::shared_ptr<Device> Device::open_hardware() {
    std::string failures;
    return open_first(false, failures);
}

std::shared_ptr<Device> Device::open_first(bool allow_software, std::string& failures) {
    const Handle instance = create_instance();
    for (const Handle& adapter : list_adapters(instance)) {
        if (!allow_software && describe(adapter).software) {
            continue;
        }
        try {
            return std::shared_ptr<Device>(new Device(instance, adapter));
        } catch (const Error& error) {
            failures += std::string("\n") + error.what();
        }
    }
    return nullptr;
}

Device::Device(Handle instance, const Handle& adapter) : instance_(std::move(instance)) {
    const AdapterInfo info = describe(adapter);
    name_ = info.name;
    software_ = info.software;

    WGPULimits offered{};
    wgpuAdapterGetLimits(native<WGPUAdapter>(adapter), &offered);
    limits_ = summarize(offered);

    WGPUDeviceDescriptor descriptor{};
    // For a Stopwatch.
    const std::array timing = {
        WGPUFeatureName_TimestampQuery,
        static_cast<WGPUFeatureName>(WGPUNativeFeature_TimestampQueryInsideEncoders),
        static_cast<WGPUFeatureName>(WGPUNativeFeature_TimestampQueryInsidePasses)};
    if (std::ranges::all_of(timing, [&](WGPUFeatureName feature) {
            return wgpuAdapterHasFeature(native<WGPUAdapter>(adapter), feature) != 0;
        })) {
        descriptor.requiredFeatureCount = timing.size();
        descriptor.requiredFeatures = timing.data();
    }
    descriptor.requiredLimits = &offered;
    descriptor.deviceLostCallbackInfo.mode = WGPUCallbackMode_AllowSpontaneous;
    descriptor.deviceLostCallbackInfo.userdata1 = &lost_;
    descriptor.deviceLostCallbackInfo.callback = [](const WGPUDevice*, WGPUDeviceLostReason,
                                                    WGPUStringView message, void* lost,
                                                    void*) { keep_first(lost, message); };
    descriptor.uncapturedErrorCallbackInfo.userdata1 = &reported_;
    descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType,
                                                         WGPUStringView message, void* reported,
                                                         void*) { keep_first(reported, message); };

    // wgpu-native answers before the request returns.
    WGPUDevice opened = nullptr;
    WGPURequestDeviceCallbackInfo request{};
    request.mode = WGPUCallbackMode_AllowSpontaneous;
    request.userdata1 = static_cast<void*>(&opened);
    request.userdata2 = &reported_;
    request.callback = [](WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                          void* result, void* reported) {
        if (status == WGPURequestDeviceStatus_Success) {
            *static_cast<WGPUDevice*>(result) = device;
        } else {
            keep_first(reported, message);
        }
    };
    wgpuAdapterRequestDevice(native<WGPUAdapter>(adapter), &descriptor, request);
    check("opening the device");
    device_ = own(opened, wgpuDeviceRelease);
    queue_ = own(wgpuDeviceGetQueue(opened), wgpuQueueRelease);
}

void Device::wait() {
    check("earlier work");
    wgpuDevicePoll(native<WGPUDevice>(device_), 1U, nullptr);
    check("waiting for the device");
}

void Device::read(const Buffer& buffer, std::span<std::byte> bytes, std::uint64_t offset) {
    if (offset > buffer.size || bytes.size() > buffer.size - offset) {
        throw Error("a read of " + std::to_string(bytes.size()) + " bytes at " +
                    std::to_string(offset) + " overruns a buffer of " +
                    std::to_string(buffer.size));
    }
    if (bytes.empty()) {
        return;
    }
    if (buffer.kind == BufferKind::readback) {
        read_mapped(buffer, bytes, offset);
        return;
    }
    if (staging_.size < bytes.size()) {
        staging_ = create_buffer("staging", BufferKind::readback, bytes.size());
    }
    Commands commands = record();
    commands.copy(buffer, offset, staging_, 0, bytes.size());
    submit(std::move(commands));
    read_mapped(staging_, bytes, 0);
}

std::vector<std::uint8_t> Device::read(const Buffer& buffer) {
    const std::uint8_t* const mapped = map(buffer, 0, buffer.size);
    std::vector<std::uint8_t> bytes(mapped, mapped + buffer.size);
    wgpuBufferUnmap(native<WGPUBuffer>(buffer));
    return bytes;
}

void Device::read_mapped(const Buffer& buffer, std::span<std::byte> bytes, std::uint64_t offset) {
    std::memcpy(bytes.data(), map(buffer, offset, bytes.size()), bytes.size());
    wgpuBufferUnmap(native<WGPUBuffer>(buffer));
}

const std::uint8_t* Device::map(const Buffer& buffer, std::uint64_t offset, std::size_t count) {
    // Shared with the callback, which may come after an error has unwound this call.
    using Outcome = std::shared_ptr<std::optional<WGPUMapAsyncStatus>>;
    const Outcome outcome = std::make_shared<Outcome::element_type>();
    auto* const source = native<WGPUBuffer>(buffer);
    WGPUBufferMapCallbackInfo request{};
    request.mode = WGPUCallbackMode_AllowSpontaneous;
    request.userdata1 = new Outcome(outcome);
    request.callback = [](WGPUMapAsyncStatus status, WGPUStringView, void* shared, void*) {
        const std::unique_ptr<Outcome> owner(static_cast<Outcome*>(shared));
        **owner = status;
    };
    const std::uint64_t start = offset - (offset % 8);  // a mapping starts on a multiple of 8
    const std::size_t size = count + (offset - start);
    wgpuBufferMapAsync(source, WGPUMapMode_Read, start, size, request);
    check("reading a buffer");
    while (!outcome->has_value()) {
        wait();
    }
    if (*outcome != WGPUMapAsyncStatus_Success) {
        throw Error(name_ + ": a buffer could not be read back");
    }
    return static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(source, start, size)) +
           (offset - start);
}

}  // namespace tatter::gpu
