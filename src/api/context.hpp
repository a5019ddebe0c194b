// What every function of the C API is made of: the context, its handles, and the guard.
#pragma once

#include <tatter/context.h>

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scene/input_error.hpp"

namespace tatter {
struct Extensions;
}

namespace tatter::api {

// A failure with another status than TT_BAD_INPUT, for which there are KeyError and InputError.
class Error : public KeyError {
public:
    Error(tt_status status, std::string path, const std::string& problem)
        : KeyError(std::move(path), problem), status_(status) {}

    tt_status status() const { return status_; }

private:
    tt_status status_;
};

// What a handle stands for.
class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;
};

// A handle is its context's random tag over a serial number that is never used again.
class Handles {
public:
    Handles();
    ~Handles();
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;

    // The object goes, at the latest, just before the one whose handle is `owner`.
    std::uint64_t add(std::unique_ptr<Object> object, std::uint64_t owner = 0);
    void remove(std::uint64_t handle);
    bool belongs_to(std::uint64_t handle, std::uint64_t owner) const {
        const auto found = entries_.find(handle);
        return found != entries_.end() && found->second.owner == owner;
    }

    // Throws an Error that calls the handle `name`.
    template <class Record>
    Record& find(std::uint64_t handle, const char* name) const {
        auto* const record = dynamic_cast<Record*>(&find_any(handle, name));
        if (record == nullptr) throw Error(TT_BAD_HANDLE, name, "is another kind of handle");
        return *record;
    }

private:
    struct Entry {
        std::unique_ptr<Object> object;
        std::uint64_t owner = 0;
    };

    Object& find_any(std::uint64_t handle, const char* name) const;

    std::uint64_t last_;
    std::map<std::uint64_t, Entry> entries_;
};

}  // namespace tatter::api

struct tt_context {
    // Keeps the text until the next is given.
    const char* give(std::string next);
    void warn(const std::string& warning);
    // Records the exception that is being handled.
    tt_status fail() noexcept;

    std::string error;
    std::string error_path;
    std::string text;
    std::string warnings;
    bool in_callback = false;
    // Replaced, not changed, by each registration: scenes keep the one that they were read with.
    std::shared_ptr<const tatter::Extensions> extensions;
    tatter::api::Handles handles;  // last, as what it holds may use the rest until it is gone
};

namespace tatter::api {

// Runs the body of a function of the API, and turns whatever it throws into a status.
template <class Body>
tt_status guard(tt_context* tt, const Body& body) noexcept {
    if (tt == nullptr) return TT_BAD_HANDLE;
    try {
        if (tt->in_callback) throw InputError("a callback must not call into its context");
        body();
        return TT_OK;
    } catch (...) {
        return tt->fail();
    }
}

// Lives for as long as a host's callback runs.
class Callback {
public:
    explicit Callback(tt_context& tt) : tt_(tt) { tt_.in_callback = true; }
    ~Callback() { tt_.in_callback = false; }
    Callback(const Callback&) = delete;
    Callback& operator=(const Callback&) = delete;

private:
    tt_context& tt_;
};

}  // namespace tatter::api
