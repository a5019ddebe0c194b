// A machine's arrays, packed into a few big buffers so that any kernel needs few bindings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gpu/device.hpp"

namespace tatter::solve {

// What a page holds. All are four bytes wide.
enum class Element : std::uint8_t { real, integer, tally };

struct Placement {
    int page = 0;
    int first = 0;  // elements into the page
    int size = 0;
};

class Pages {
public:
    static constexpr std::uint64_t largest_page = std::uint64_t{1} << 31U;  // bytes

    // No page outgrows `page_bytes`, or what the device can bind.
    explicit Pages(gpu::Device& device, std::uint64_t page_bytes = largest_page);

    // Returns the new array's id. It holds zeros.
    int allocate(Element element, std::int64_t size);

    const Placement& placement(int array) const { return arrays_.at(array); }
    Element element(int page) const { return pages_.at(page).element; }
    // Allocating more may replace a page's buffer.
    const gpu::Buffer& buffer(int page);
    gpu::BufferRange range(int array);

    // These cover the start of the array, after any bytes that are skipped.
    void write(int array, std::span<const std::byte> bytes, std::size_t skipped = 0);
    void read(int array, std::span<std::byte> bytes);

    std::size_t bytes() const;

private:
    struct Page {
        Element element = Element::real;
        std::uint64_t used = 0;  // bytes
        gpu::Buffer buffer = {};
    };

    gpu::BufferRange start_of(int array, std::size_t bytes);

    gpu::Device* device_;
    std::uint64_t page_bytes_;
    std::vector<Page> pages_;
    std::vector<Placement> arrays_;
};

}  // namespace tatter::solve
