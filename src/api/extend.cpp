// Presets, deformers and behaviors of the host's own.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/registration.hpp"
#include "api/world.hpp"
#include "scene/blocks.hpp"
#include "scene/wording.hpp"

struct tt_stack {
    // A host's C code is between this and whoever could catch, so mistakes wait in `failure`.
    template <class Change>
    static void change(tt_stack* stack, const Change& how) noexcept {
        if (stack == nullptr || stack->failure) return;
        try {
            how();
        } catch (...) {
            stack->failure = std::current_exception();
        }
    }

    tatter::Json& option(const char* name) {
        if (deformers.empty()) throw tatter::KeyError("option", "must follow a tt_stack_add");
        return deformers.back()["options"][tatter::api::text_of(name, "option")];
    }

    tatter::Json deformers = tatter::Json::array();
    tatter::shape::Motion motion;
    std::exception_ptr failure;
};

namespace tatter::api {
namespace {

constexpr std::size_t longest_name = 64;
constexpr int most_segments = 512;

// It must read as one part of a dotted path, and not as a file's name.
std::string checked_name(const char* given, const char* field) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto is_allowed = [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '_';
    };
    std::string name = text_of(given, field);
    if (name.size() > longest_name || !is_letter(name[0]) ||
        !std::ranges::all_of(name, is_allowed)) {
        throw KeyError(field, "must be a letter and then up to 63 letters, digits, - and _");
    }
    return name;
}

// Written out as JSON, it must be UTF-8.
std::string prose_of(const char* text, const char* field) {
    if (text == nullptr) return "";
    try {
        static_cast<void>(Json(text).dump());
    } catch (const Json::type_error&) {
        throw KeyError(field, "must be UTF-8");
    }
    return text;
}

[[noreturn]] void refuse_taken(const char* field, const std::string& name) {
    throw KeyError(field, '"' + name + "\" is taken");
}

tt_shaping shaping_of(const shape::CustomCall& call) {
    return {call.options.data(), {call.outline.width, call.outline.height}, call.time};
}

shape::Expansion expansion_of(const tt_stack& stack, const Extensions* extensions) {
    if (stack.failure) std::rethrow_exception(stack.failure);
    shape::ShapeSpec spec;
    schema::Reading reading;
    schema::deformers_key(spec, extensions).value->read(stack.deformers, "deformers", reading);
    shape::Expansion expansion = {{}, stack.motion, std::nullopt};
    for (const shape::StackEntry& entry : *spec.deformers)
        expansion.stack.push_back(entry.deformer);
    return expansion;
}

}  // namespace

shape::CustomType custom_type(const char* name, const char* help, const tt_option* options,
                              std::size_t option_count, const schema::Keys& taken) {
    shape::CustomType type = {checked_name(name, "name"), prose_of(help, "help")};
    if (std::ranges::count(taken, type.name, &schema::Key::name) > 0)
        refuse_taken("name", type.name);
    for (const tt_option& given :
         items_of(options, option_count, shape::most_custom_options, "options")) {
        const std::string word = checked_name(given.name, "options.name");
        if (word == "type" ||
            std::ranges::count(type.options, word, &shape::CustomOption::name) > 0) {
            refuse_taken("options.name", word);
        }
        const double initial = finite(given.initial, "options.initial");
        if (initial < finite(given.low, "options.low") ||
            initial > finite(given.high, "options.high")) {
            throw KeyError("options.initial", "must be from `low` to `high`");
        }
        type.options.push_back(
            {word, initial, given.low, given.high, prose_of(given.help, "options.help")});
    }
    return type;
}

std::shared_ptr<Extensions> copied_extensions(const tt_context& tt) {
    return tt.extensions ? std::make_shared<Extensions>(*tt.extensions)
                         : std::make_shared<Extensions>();
}

}  // namespace tatter::api

using namespace tatter;
using namespace tatter::api;

tt_status tt_register_preset(tt_context* tt, const char* name, const char* caption,
                             const tt_source* source) {
    return guard(tt, [&] {
        const std::string word = checked_name(name, "name");
        if (find_preset(word, tt->extensions.get())) refuse_taken("name", word);
        const SceneFile file = open_source(*tt, required(source, "source"));
        const std::shared_ptr<Extensions> extensions = copied_extensions(*tt);
        extensions->presets.push_back(std::make_shared<HostPreset>(
            HostPreset{word, file.format, format_json(*file.given), prose_of(caption, "caption"),
                       file.scene.folder}));
        tt->extensions = extensions;
    });
}

tt_deformer_def tt_deformer_def_default() {
    tt_deformer_def def = {};
    def.segments = shape::DeformerType().segments;
    return def;
}

tt_status tt_register_deformer(tt_context* tt, const tt_deformer_def* def) {
    return guard(tt, [&] {
        const tt_deformer_def given = required(def, "def");
        shape::ShapeSpec spec;
        auto type = std::make_shared<shape::DeformerType>();
        static_cast<shape::CustomType&>(*type) =
            custom_type(given.name, given.help, given.options, given.option_count,
                        schema::deformers_key(spec, tt->extensions.get()).value->item()->kinds());
        required(given.deform, "deform");
        if (given.segments < 1 || given.segments > most_segments) {
            throw KeyError("segments", "must be from 1 to " + count_text(most_segments));
        }
        type->segments = given.segments;
        type->follows_clock = given.animated;
        type->map = [tt, given, name = type->name](const shape::CustomCall& call, const Vec3d& from,
                                                   const shape::Planar& share) {
            const tt_shaping shaping = shaping_of(call);
            const tt_vec2 uv = to_c(share);
            tt_vec3 to = to_c(from);
            const Callback callback(*tt);
            given.deform(given.user, &shaping, &uv, &to);
            if (!std::isfinite(static_cast<float>(abs(to.x) + abs(to.y) + abs(to.z)))) {
                throw InputError("the deformer " + name + " gave a position that is not finite");
            }
            return Vec3d{to.x, to.y, to.z};
        };
        const std::shared_ptr<Extensions> extensions = copied_extensions(*tt);
        extensions->deformers.push_back(std::move(type));
        tt->extensions = extensions;
    });
}

void tt_stack_add(tt_stack* stack, const char* deformer) {
    tt_stack::change(stack, [&] {
        stack->deformers.emplace_back(Json::object())["type"] =
            prose_of(&required(deformer, "deformer"), "deformer");
    });
}

void tt_stack_set_number(tt_stack* stack, const char* option, double value) {
    tt_stack::change(stack, [&] { stack->option(option) = finite(value, "value"); });
}

void tt_stack_set_word(tt_stack* stack, const char* option, const char* word) {
    tt_stack::change(stack,
                     [&] { stack->option(option) = prose_of(&required(word, "word"), "word"); });
}

void tt_stack_move(tt_stack* stack, tt_vec3 rotation, tt_vec3 shift) {
    tt_stack::change(stack, [&] {
        stack->motion = {place(shift, "shift"), finite(rotation, "rotation") * radians(1)};
    });
}

tt_behavior_def tt_behavior_def_default() {
    tt_behavior_def def = {};
    def.duration = shape::BehaviorType().duration;
    return def;
}

tt_status tt_register_behavior(tt_context* tt, const tt_behavior_def* def) {
    return guard(tt, [&] {
        const tt_behavior_def given = required(def, "def");
        shape::ShapeSpec spec;
        auto type = std::make_shared<shape::BehaviorType>();
        static_cast<shape::CustomType&>(*type) =
            custom_type(given.name, given.help, given.options, given.option_count,
                        schema::behavior_key(spec, tt->extensions.get()).value->kinds());
        if (type->options.empty() || type->options[0].low != 0 || type->options[0].high != 1) {
            throw KeyError("options", "must start with one from 0 to 1, for playback to move");
        }
        required(given.expand, "expand");
        if (finite(given.duration, "duration") < 0.1 || given.duration > 1000) {
            throw KeyError("duration", "must be from 0.1 to 1000");
        }
        type->duration = given.duration;
        type->follows_clock = given.animated;
        type->expand = [tt, given, name = type->name](const shape::CustomCall& call) {
            const tt_shaping shaping = shaping_of(call);
            tt_stack stack;
            const Callback callback(*tt);
            given.expand(given.user, &shaping, &stack);
            try {
                return expansion_of(stack, tt->extensions.get());
            } catch (const KeyError& error) {
                throw KeyError("the behavior " + name, error);
            }
        };
        const std::shared_ptr<Extensions> extensions = copied_extensions(*tt);
        extensions->behaviors.push_back(std::move(type));
        tt->extensions = extensions;
    });
}
