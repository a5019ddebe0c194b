#include "gpu/stopwatch.hpp"

#include <wgpu.h>

#include <algorithm>

#include "gpu/native.hpp"

namespace tatter::gpu {
namespace {

constexpr int marks_in_set = 4096;  // WebGPU's limit
constexpr std::uint64_t mark_bytes = sizeof(std::uint64_t);

}  // namespace

bool Stopwatch::works_on(const Device& device) {
    const auto feature = static_cast<WGPUFeatureName>(WGPUNativeFeature_TimestampQueryInsidePasses);
    return wgpuDeviceHasFeature(native<WGPUDevice>(device.device_), feature) != 0;
}

Stopwatch::Stopwatch(Device& device, int marks)
    : device_(&device),
      marks_(marks),
      readback_(device.create_buffer("times", BufferKind::readback, marks * mark_bytes)) {
    auto* const owner = native<WGPUDevice>(device.device_);
    for (int first = 0; first < marks; first += marks_in_set) {
        const WGPUQuerySetDescriptor set = {
            nullptr, native_text("times"), WGPUQueryType_Timestamp,
            static_cast<std::uint32_t>(std::min(marks - first, marks_in_set))};
        sets_.push_back(own(wgpuDeviceCreateQuerySet(owner, &set), wgpuQuerySetRelease));
    }
    const WGPUBufferDescriptor buffer = {nullptr, native_text("times"),
                                         WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                                         readback_.size, 0U};
    resolved_ = {own(wgpuDeviceCreateBuffer(owner, &buffer), wgpuBufferRelease), readback_.size};
    device.check("making a stopwatch");
}

void Stopwatch::mark(Commands& commands, int index) const {
    wgpuComputePassEncoderWriteTimestamp(native<WGPUComputePassEncoder>(commands.compute_pass()),
                                         native<WGPUQuerySet>(sets_.at(index / marks_in_set)),
                                         index % marks_in_set);
}

void Stopwatch::collect(Commands& commands) const {
    for (int first = 0; const Handle& set : sets_) {
        wgpuCommandEncoderResolveQuerySet(native<WGPUCommandEncoder>(commands.end_pass()),
                                          native<WGPUQuerySet>(set), 0,
                                          std::min(marks_ - first, marks_in_set),
                                          native<WGPUBuffer>(resolved_), first * mark_bytes);
        first += marks_in_set;
    }
    commands.copy(resolved_, 0, readback_, 0, readback_.size);
}

std::vector<double> Stopwatch::laps() const {
    std::vector<std::uint64_t> ticks(marks_);
    device_->read(readback_, std::as_writable_bytes(std::span(ticks)));
    const double tick = 1e-9 * wgpuQueueGetTimestampPeriod(native<WGPUQueue>(device_->queue_));
    std::vector<double> seconds;
    for (int k = 1; k < marks_; ++k) {
        seconds.push_back(tick * static_cast<double>(ticks[k] - std::min(ticks[k - 1], ticks[k])));
    }
    return seconds;
}

}  // namespace tatter::gpu
