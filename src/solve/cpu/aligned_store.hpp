// Owns zeroed arrays that start on a cache line.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tatter::solve {

// Arrays share huge pages: a kernel walks more streams at once than a TLB has small ones.
template <class T>
class AlignedStore {
public:
    T* add(std::size_t size) {
        const std::size_t bytes = round_up(size * sizeof(T), cache_line);
        if (blocks_.empty() || bytes > left_)
            add_block(round_up(std::max(bytes, 4 * huge_page), huge_page));
        pointers_.push_back(reinterpret_cast<T*>(next_));
        std::uninitialized_value_construct_n(pointers_.back(), size);
        next_ += bytes;
        left_ -= bytes;
        bytes_ += bytes;
        return pointers_.back();
    }

    int last_id() const { return static_cast<int>(pointers_.size()) - 1; }
    T* const* by_id() const { return pointers_.data(); }
    std::size_t bytes() const { return bytes_; }

private:
    static constexpr std::size_t cache_line = 64;
    static constexpr std::size_t huge_page = std::size_t{1} << 21;

    struct Free {
        void operator()(void* block) const {
            ::operator delete(block, std::align_val_t{huge_page});
        }
    };

    static std::size_t round_up(std::size_t bytes, std::size_t unit) {
        return (bytes + unit - 1) / unit * unit;
    }

    void add_block(std::size_t bytes) {
        blocks_.emplace_back(::operator new(bytes, std::align_val_t{huge_page}));
        next_ = static_cast<std::byte*>(blocks_.back().get());
        left_ = bytes;
#ifdef __linux__
        madvise(next_, bytes, MADV_HUGEPAGE);
#endif
    }

    std::vector<std::unique_ptr<void, Free>> blocks_;
    std::vector<T*> pointers_;
    std::byte* next_ = nullptr;
    std::size_t left_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace tatter::solve
