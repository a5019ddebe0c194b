#include "api/context.hpp"

#include <chrono>
#include <new>
#include <utility>

#include "math/hash.hpp"

#if TATTER_GPU
#include "gpu/resources.hpp"
#endif

namespace tatter::api {
namespace {

constexpr std::uint64_t serial_bits = 0xffffffff;

}  // namespace

// The address tells it from every living context, and the time from those that had its address.
Handles::Handles()
    : last_(Hash()
                .add(reinterpret_cast<std::uintptr_t>(this))
                .add(std::chrono::steady_clock::now().time_since_epoch().count())
                .value() &
            ~serial_bits) {}

Handles::~Handles() {
    while (!entries_.empty()) entries_.erase(std::prev(entries_.end()));
}

std::uint64_t Handles::add(std::unique_ptr<Object> object, std::uint64_t owner) {
    if ((last_ & serial_bits) == serial_bits) {
        throw std::runtime_error("this context has used up its handles");
    }
    entries_.emplace(last_ + 1, Entry{std::move(object), owner});
    return ++last_;
}

// What a handle owns was made after it.
void Handles::remove(std::uint64_t handle) {
    for (auto next = entries_.upper_bound(handle); next != entries_.end();) {
        const std::uint64_t later = next->first;
        if (next->second.owner == handle) remove(later);
        next = entries_.upper_bound(later);
    }
    entries_.erase(handle);
}

Object& Handles::find_any(std::uint64_t handle, const char* name) const {
    if (const auto found = entries_.find(handle); found != entries_.end()) {
        return *found->second.object;
    }
    const bool ours = (handle & ~serial_bits) == (last_ & ~serial_bits) && handle <= last_;
    throw Error(TT_BAD_HANDLE, name,
                handle == 0 ? "is null"
                : ours      ? "has been destroyed"
                            : "was not made by this context");
}

}  // namespace tatter::api

const char* tt_context::give(std::string next) {
    text = std::move(next);
    return text.c_str();
}

void tt_context::warn(const std::string& warning) {
    constexpr std::size_t most_bytes = 1 << 16;  // for a host that never looks
    if (warnings.size() < most_bytes) warnings.append(warning).append("\n");
}

tt_status tt_context::fail() noexcept {
    const auto record = [this](tt_status status, const char* message, const char* path = "") {
        try {
            error = message;
            error_path = path;
        } catch (const std::bad_alloc&) {
            error = "no memory";  // which needs none
            error_path.clear();
        }
        return status;
    };
    try {
        throw;
    } catch (const tatter::api::Error& thrown) {
        return record(thrown.status(), thrown.what(), thrown.path().c_str());
    } catch (const tatter::KeyError& thrown) {
        return record(TT_BAD_INPUT, thrown.what(), thrown.path().c_str());
    } catch (const tatter::InputError& thrown) {
        return record(TT_BAD_INPUT, thrown.what());
#if TATTER_GPU
    } catch (const tatter::gpu::DeviceLost& thrown) {
        return record(TT_DEVICE_LOST, thrown.what());
    } catch (const tatter::gpu::Unsuitable& thrown) {
        return record(TT_UNSUPPORTED, thrown.what());
#endif
    } catch (const std::bad_alloc&) {
        return record(TT_FAILED, "no memory");
    } catch (const std::exception& thrown) {
        return record(TT_FAILED, thrown.what());
    } catch (...) {
        return record(TT_FAILED, "a callback threw an exception");
    }
}

tt_context* tt_context_create() {
    return new (std::nothrow) tt_context;
}

void tt_context_destroy(tt_context* tt) {
    delete tt;
}

const char* tt_error(const tt_context* tt) {
    return tt != nullptr ? tt->error.c_str() : "the context is null";
}

const char* tt_error_path(const tt_context* tt) {
    return tt != nullptr ? tt->error_path.c_str() : "";
}

const char* tt_take_warnings(tt_context* tt) {
    return tt != nullptr ? tt->give(std::exchange(tt->warnings, {})) : "";
}

const char* tt_version() {
    return TATTER_VERSION;
}
