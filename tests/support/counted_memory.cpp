#include "support/counted_memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

// Relaxed, which hides no race from a sanitizer.
std::atomic<long> blocks_made = 0;
std::atomic<long> bytes_alive = 0;

// A block's size is kept just before it, since what malloc knows of it varies with the heap's past.
void* counted(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
    auto* const start =
        static_cast<char*>(std::aligned_alloc(alignment, ((size / alignment) + 2) * alignment));
    if (start == nullptr) throw std::bad_alloc();
    blocks_made.fetch_add(1, std::memory_order_relaxed);
    bytes_alive.fetch_add(static_cast<long>(size), std::memory_order_relaxed);
    std::memcpy(start, &size, sizeof(size));
    return start + alignment;
}

void release(void* block, std::size_t alignment = alignof(std::max_align_t)) {
    if (block == nullptr) return;
    char* const start = static_cast<char*>(block) - alignment;
    std::size_t size = 0;
    std::memcpy(&size, start, sizeof(size));
    bytes_alive.fetch_sub(static_cast<long>(size), std::memory_order_relaxed);
    std::free(start);
}

std::size_t at_least_usual(std::align_val_t alignment) {
    return std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
}

}  // namespace

// The forms for arrays call these, except under a sanitizer, which then counts them itself.
void* operator new(std::size_t size) {
    return counted(size);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return counted(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(size, at_least_usual(alignment));
}
void operator delete(void* block) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    release(block);
}
void operator delete(void* block, std::align_val_t alignment) noexcept {
    release(block, at_least_usual(alignment));
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    release(block, at_least_usual(alignment));
}

long tatter::test::allocations() {
    return blocks_made;
}

long tatter::test::bytes_held() {
    return bytes_alive;
}
