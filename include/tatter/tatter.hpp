// The C API for C++17: its objects are destroyed with their owners, and failures are thrown.
// Anything that is not wrapped here takes `get()` of each, as in
// `context.check(tt_world_report(context.get(), world.get(), &json))`.
#ifndef TATTER_TATTER_HPP
#define TATTER_TATTER_HPP

#include <tatter/tatter.h>

#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace tatter {
inline namespace v1 {

class Error : public std::runtime_error {
public:
    Error(tt_status status, const char* message, const char* path)
        : std::runtime_error(message), status_(status), path_(path) {}

    tt_status status() const { return status_; }
    const std::string& path() const { return path_; }

private:
    tt_status status_;
    std::string path_;
};

// Copies share one context, which lasts for as long as anything that was made in it.
class Context {
public:
    Context() : tt_(tt_context_create(), tt_context_destroy) {
        if (!tt_) throw std::bad_alloc();
    }

    tt_context* get() const { return tt_.get(); }
    void check(tt_status status) const {
        if (status != TT_OK) throw Error(status, tt_error(get()), tt_error_path(get()));
    }
    std::string take_warnings() const { return tt_take_warnings(get()); }

private:
    std::shared_ptr<tt_context> tt_;
};

// Owns a handle of any kind. It may outlive its world, and is then merely stale.
template <class Handle, tt_status (*Destroy)(tt_context*, Handle)>
class Owned {
public:
    Owned(Context context, Handle handle) : context_(std::move(context)), handle_(handle) {}
    Owned(Owned&& other) noexcept
        : context_(std::move(other.context_)), handle_(std::exchange(other.handle_, {})) {}
    Owned& operator=(Owned other) noexcept {
        std::swap(context_, other.context_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (*this) Destroy(context_.get(), handle_);
    }

    Handle get() const { return handle_; }
    const Context& context() const { return context_; }
    explicit operator bool() const { return handle_.bits != 0; }

protected:
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const {
        context_.check(function(context_.get(), handle_, arguments...));
    }

    template <class Result, class Function, class... Arguments>
    Result ask(Function function, Arguments... arguments) const {
        Result result = {};
        call(function, arguments..., &result);
        return result;
    }

private:
    Context context_;
    Handle handle_;
};

// It lets go when it is destroyed, and is false if it caught nothing.
class Grab : public Owned<tt_grab, tt_grab_release> {
public:
    using Owned::Owned;

    void move(tt_vec3 offset) { call(tt_grab_move, offset); }
    tt_grab_info info() const { return ask<tt_grab_info>(tt_grab_get_info); }
};

class Collider : public Owned<tt_collider, tt_collider_destroy> {
public:
    using Owned::Owned;

    void move(tt_vec3 point, double seconds = 0) { call(tt_collider_move, point, seconds); }
    tt_vec3 point() const { return ask<tt_vec3>(tt_collider_get_point); }
};

class World : public Owned<tt_world, tt_world_destroy> {
public:
    World(const Context& context, const tt_world_def& def) : Owned(context, create(context, def)) {}
    // From a preset or a file.
    World(const Context& context, const char* name) : World(context, def_of(name)) {}

    void step(int steps = 1) { call(tt_world_step, steps); }
    void update(double seconds) { call(tt_world_update, seconds); }
    void reset() { call(tt_world_reset); }
    tt_world_info info() const { return ask<tt_world_info>(tt_world_get_info); }
    std::string report() const { return ask<const char*>(tt_world_report); }
    // Their names are valid until the next call.
    std::vector<tt_event> events() {
        const tt_event* first = nullptr;
        const auto count = ask<size_t>(tt_world_events, &first);
        return {first, first + count};
    }

    std::vector<uint8_t> save() const {
        const uint8_t* first = nullptr;
        const auto size = ask<size_t>(tt_world_save, &first);
        return {first, first + size};
    }
    void restore(const std::vector<uint8_t>& bytes) {
        call(tt_world_restore, bytes.data(), bytes.size());
    }

    void set(const char* path, const char* json) { call(tt_world_set, path, json); }
    void set_number(const char* path, double value) { call(tt_world_set_number, path, value); }
    void load(const tt_source& source) { call(tt_world_load, &source); }
    std::string file(tt_detail detail = TT_WITHOUT_DEFAULTS) const {
        return ask<const char*>(tt_world_file, detail);
    }

    int add(const tt_sheet_def& def) { return ask<int>(tt_sheet_create, &def); }
    [[nodiscard]] Collider add(const tt_collider_def& def) {
        return {context(), ask<tt_collider>(tt_collider_create, &def)};
    }
    [[nodiscard]] Grab grab(int sheet, tt_vec2 at) {
        return {context(), ask<tt_grab>(tt_grab_create, sheet, at)};
    }

    void cut(int sheet, tt_vec2 from, tt_vec2 to) { call(tt_sheet_cut, sheet, from, to); }
    void score(int sheet, tt_vec2 from, tt_vec2 to, double angle) {
        call(tt_sheet_score, sheet, from, to, angle);
    }
    void scroll(int sheet, double scroll) { call(tt_sheet_scroll, sheet, scroll); }

    tt_sheet_info info(int sheet) const { return ask<tt_sheet_info>(tt_sheet_get_info, sheet); }
    tt_vec3 probe(int sheet, tt_vec2 at) const { return ask<tt_vec3>(tt_sheet_probe, sheet, at); }
    tt_mesh mesh(int sheet, bool in_field = false) const {
        return ask<tt_mesh>(tt_sheet_mesh, sheet, in_field);
    }
    tt_picture picture(int sheet, tt_face face, bool in_field = false) const {
        return ask<tt_picture>(tt_sheet_picture, sheet, in_field, face);
    }
    tt_maps bake(int sheet, int texels = 0, bool in_field = false) const {
        return ask<tt_maps>(tt_sheet_bake, sheet, in_field, texels);
    }

private:
    static tt_world_def def_of(const char* name) {
        tt_world_def def = tt_world_def_default();
        def.source.name = name;
        return def;
    }

    static tt_world create(const Context& context, const tt_world_def& def) {
        tt_world world = {};
        context.check(tt_world_create(context.get(), &def, &world));
        return world;
    }
};

}  // namespace v1
}  // namespace tatter

#endif
