// What is known of each format of JSON that holds a scene.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "scene/formats.hpp"
#include "scene/value.hpp"

namespace tatter {

struct Extensions;
struct Parsed;

struct FileFormat {
    using Host = const std::shared_ptr<const Extensions>&;

    Format format;
    const char* name;  // its extension, and the key that holds its version
    schema::Key (*version_key)();
    schema::Key (*defaults)(Host);  // all its keys, bound to defaults that they own
    Parsed (*read)(Json document, const std::string& folder, Host);
    schema::Unknown unknown;

    // For its JSON Schema and its reference page.
    const char* title;
    const char* subject;
    const char* manual;
    const char* source;
};

std::span<const FileFormat> file_formats();
// A draft is read as the `.tatter` file that is made from it.
const FileFormat& file_format(Format format);

// `key`, which then keeps alive the struct that it is bound to.
inline schema::Key owning(const std::shared_ptr<void>& bound, schema::Key key) {
    const auto both = std::make_shared<std::pair<std::shared_ptr<void>, schema::Key>>(bound, key);
    key.value = {both, key.value.get()};
    return key;
}

}  // namespace tatter
