// State to bytes and back. A class lists its state once, in `void keep(Archive&)`, which serves
// both ways. Raise `checkpoint_version` with any change to such a list or to a struct in it.
// Loading refuses plain data that is not sound; `keep` itself checks indices and sizes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "math/soundness.hpp"

namespace tatter {

constexpr std::uint32_t checkpoint_version = 1;

using Bytes = std::vector<std::byte>;

class Archive {
public:
    // With `looks`, what is needed only to take another step may be left out.
    enum class Depth : std::uint8_t { whole, looks };

    // The bytes are not what was asked of them.
    struct Misfit : std::runtime_error {
        Misfit() : std::runtime_error("the saved state does not fit the scene") {}
    };

    // To save.
    explicit Archive(Depth depth = Depth::whole) : depth_(depth) {}
    // To load. The bytes must outlive it.
    explicit Archive(std::span<const std::byte> bytes, Depth depth = Depth::whole)
        : depth_(depth), loading_(true), unread_(bytes) {}

    bool loading() const { return loading_; }
    bool whole() const { return depth_ == Depth::whole; }

    // Each is a thing with `keep`, plain data with no pointers, or a container of those.
    template <class... Values>
    void keep(Values&... values) {
        (keep_one(values), ...);
    }

    // For lists whose length the scene decides.
    template <class... Lists>
    void keep_sized(Lists&... lists) {
        ((keep_same(static_cast<std::uint32_t>(lists.size())), keep_items(lists)), ...);
    }

    // For a number that the scene decides.
    template <class Number>
    void keep_same(Number expected) {
        Number found = expected;
        keep(found);
        check(found == expected);
    }

    static void check(bool fits) {
        if (!fits) throw Misfit();
    }

    Bytes take() { return std::move(saved_); }
    void check_all_read() const { check(unread_.empty()); }

private:
    template <class T>
    static constexpr bool keeps_itself =
        requires(T& value, Archive& archive) { value.keep(archive); };
    template <class T>
    static constexpr bool is_plain = std::is_trivially_copyable_v<T> && !keeps_itself<T>;

    void keep_bytes(std::span<std::byte> bytes) {
        if (!loading_) {
            saved_.insert(saved_.end(), bytes.begin(), bytes.end());
        } else if (!bytes.empty()) {
            check(bytes.size() <= unread_.size());
            std::memcpy(bytes.data(), unread_.data(), bytes.size());
            unread_ = unread_.subspan(bytes.size());
        }
    }

    template <class List>
    void keep_items(List& list) {
        if constexpr (std::ranges::contiguous_range<List> && is_plain<typename List::value_type>) {
            keep_bytes(std::as_writable_bytes(std::span(list)));
            check(!loading_ || is_sound(list));
        } else {
            for (auto& item : list) keep_one(item);
        }
    }

    template <class T>
    void keep_one(T& value) {
        if constexpr (keeps_itself<T>) {
            value.keep(*this);
        } else if constexpr (is_plain<T>) {
            keep_bytes(std::as_writable_bytes(std::span(&value, 1)));
            check(!loading_ || is_sound(value));
        } else if constexpr (requires { typename T::mapped_type; }) {
            std::vector<std::pair<typename T::key_type, typename T::mapped_type>> entries(
                value.begin(), value.end());
            keep_one(entries);
            if (loading_) value = T(entries.begin(), entries.end());
        } else if constexpr (requires { value.second; }) {
            keep(value.first, value.second);
        } else if constexpr (requires { value.has_value(); }) {
            std::uint8_t present = value.has_value() ? 1 : 0;
            keep_one(present);
            if (loading_) value = present != 0 ? T(typename T::value_type{}) : T();
            if (value) keep_one(*value);
        } else if constexpr (requires { value.resize(0); }) {
            auto count = static_cast<std::uint32_t>(value.size());
            keep_one(count);
            using Item = typename T::value_type;
            constexpr std::size_t least_bytes = is_plain<Item> ? sizeof(Item) : 1;
            check(!loading_ || count <= unread_.size() / least_bytes);
            value.resize(count);
            keep_items(value);
        } else {
            keep_items(value);
        }
    }

    Depth depth_;
    bool loading_ = false;
    std::span<const std::byte> unread_;
    Bytes saved_;
};

}  // namespace tatter
