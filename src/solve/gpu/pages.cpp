#include "solve/gpu/pages.hpp"

#include <algorithm>
#include <format>
#include <stdexcept>
#include <utility>

namespace tatter::solve {
namespace {

constexpr std::uint64_t element_bytes = 4;
constexpr std::uint64_t binding_alignment = 256;  // the most that WebGPU lets a device ask for

}  // namespace

Pages::Pages(gpu::Device& device, std::uint64_t page_bytes)
    : device_(&device),
      page_bytes_(std::min(
          {page_bytes, device.limits().storage_binding_size, device.limits().buffer_size})) {}

int Pages::allocate(Element element, std::int64_t size) {
    // An empty range cannot be bound.
    const std::uint64_t wanted = std::max<std::int64_t>(size, 1) * element_bytes;
    const std::uint64_t bytes = (wanted + binding_alignment - 1) & ~(binding_alignment - 1);
    if (bytes > page_bytes_) {
        throw gpu::Error(std::format(
            "{}: the sheet needs an array of {} MiB, and the most it can bind is {} MiB; use a "
            "coarser grid or the cpu back end",
            device_->name(), bytes >> 20U, page_bytes_ >> 20U));
    }
    auto page = std::ranges::find_if(pages_, [&](const Page& one) {
        return one.element == element && one.used + bytes <= page_bytes_;
    });
    if (page == pages_.end()) {
        page = pages_.insert(page, {.element = element});
    }
    arrays_.push_back({.page = static_cast<int>(page - pages_.begin()),
                       .first = static_cast<int>(page->used / element_bytes),
                       .size = static_cast<int>(wanted / element_bytes)});
    page->used += bytes;
    return static_cast<int>(arrays_.size()) - 1;
}

// A buffer is made only when it is needed, by when most pages have reached their full size.
const gpu::Buffer& Pages::buffer(int page) {
    Page& grown = pages_.at(page);
    if (grown.buffer.size < grown.used) {
        const gpu::Buffer old = std::exchange(
            grown.buffer,
            device_->create_buffer("solver page", gpu::BufferKind::storage, grown.used));
        if (old) {
            gpu::Commands commands = device_->record();
            commands.copy(old, 0, grown.buffer, 0, old.size);
            device_->submit(std::move(commands));
        }
    }
    return grown.buffer;
}

gpu::BufferRange Pages::range(int array) {
    const Placement& at = placement(array);
    return {buffer(at.page), at.first * element_bytes, at.size * element_bytes};
}

gpu::BufferRange Pages::start_of(int array, std::size_t bytes) {
    gpu::BufferRange whole = range(array);
    if (bytes > whole.size) {
        throw std::out_of_range(std::format("{} bytes overrun an array of {}", bytes, whole.size));
    }
    return whole;
}

void Pages::write(int array, std::span<const std::byte> bytes, std::size_t skipped) {
    const gpu::BufferRange to = start_of(array, skipped + bytes.size());
    device_->write(to.buffer, bytes, to.offset + skipped);
}

void Pages::read(int array, std::span<std::byte> bytes) {
    const gpu::BufferRange from = start_of(array, bytes.size());
    device_->read(from.buffer, bytes, from.offset);
}

std::size_t Pages::bytes() const {
    std::size_t sum = 0;
    for (const Page& page : pages_) {
        sum += page.used;
    }
    return sum;
}

}  // namespace tatter::solve
