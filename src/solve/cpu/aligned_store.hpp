// Owns zeroed arrays that start on a cache line.
#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstddef>
#include <new>
#include <vector>

namespace tatter::solve {

template <class T>
class AlignedStore {
public:
    T* add(std::size_t size) {
        auto array = hwy::AllocateAligned<T>(std::max<std::size_t>(size, 1));
        if (!array) throw std::bad_alloc();
        std::fill_n(array.get(), size, T{});
        bytes_ += size * sizeof(T);
        pointers_.push_back(array.get());
        owned_.push_back(std::move(array));
        return pointers_.back();
    }

    int last_id() const { return static_cast<int>(pointers_.size()) - 1; }
    T* const* by_id() const { return pointers_.data(); }
    std::size_t bytes() const { return bytes_; }

private:
    std::vector<hwy::AlignedFreeUniquePtr<T[]>> owned_;  // NOLINT(*-avoid-c-arrays): Highway's type
    std::vector<T*> pointers_;
    std::size_t bytes_ = 0;
};

}  // namespace tatter::solve
