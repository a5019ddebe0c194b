#include "scene/derived.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "scene/files.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::schema {
namespace {

// Is read as `form`, whose field is no part of the scene, and is then handed to `take`.
class Derived final : public Value {
public:
    using Take = std::function<void(const std::string& path, Reading&)>;

    Derived(std::shared_ptr<const Value> form, Take take, std::function<Json()> give)
        : form_(std::move(form)), take_(std::move(take)), give_(std::move(give)) {}

    Json read(const Json& json, const std::string& path, Reading& reading) const override {
        form_->read(json, path, reading);
        try {
            take_(path, reading);
        } catch (const InputError& error) {
            throw KeyError(path, error.what());
        }
        return json;
    }
    Json write() const override { return give_(); }
    Json json_schema(Unknown unknown) const override { return form_->json_schema(unknown); }
    std::string allowed() const override { return form_->allowed(); }
    bool takes_text() const override { return form_->takes_text(); }

private:
    std::shared_ptr<const Value> form_;
    Take take_;
    std::function<Json()> give_;
};

}  // namespace

Key taken(Key form, std::function<void()> take, std::function<Json()> give) {
    form.value = std::make_shared<Derived>(
        form.value, [take = std::move(take)](const std::string&, Reading&) { take(); },
        std::move(give));
    return form;
}

Key warning_of(std::shared_ptr<std::vector<std::string>> problems, Key key) {
    const auto warn = [problems = std::move(problems)](const std::string& path, Reading& reading) {
        for (const std::string& problem : std::exchange(*problems, {}))
            reading.warnings.push_back({path, problem});
    };
    key.value =
        std::make_shared<Derived>(key.value, warn, [inner = key.value] { return inner->write(); });
    return key;
}

Key source(const char* name, const std::string& field, const char* allowed,
           const std::function<void(const std::string&)>& take, const char* help) {
    const TextRule rule = {limits::file_bytes, allowed, [](std::string_view given) {
                               return !given.empty() && given.find('\0') == std::string_view::npos;
                           }};
    Key key =
        derived<std::string>([&](std::string& given) { return text(name, given, help, rule); },
                             take, [&field] { return field.empty() ? Json() : Json(field); });
    key.optional = true;
    return key;
}

Key picture(const char* name, std::string& field, const std::string& folder, const char* help,
            const std::function<void()>& then) {
    const auto take = [&field, &folder, then](const std::string& given) {
        const bool is_uri =
            lower_case(given.substr(0, 5)) == "data:" || given.find("://") != std::string::npos;
        field = is_uri ? given : absolute_path(given, folder);
        then();
    };
    return source(name, field, "the path or the data URI of a picture", take, help);
}

}  // namespace tatter::schema
