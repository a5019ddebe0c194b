// Keys whose value is not stored as it is read.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "scene/key.hpp"

namespace tatter::schema {

// Calls `take` after `form` has been read, and writes what `give` returns. An InputError from
// `take` is reported at the key.
Key taken(Key form, std::function<void()> take, std::function<Json()> give);

// declare(field) gives the key's form, and take(field) uses what was read.
template <class Field, class Declare, class Take>
Key derived(const Declare& declare, const Take& take, std::function<Json()> give) {
    const auto field = std::make_shared<Field>();
    return taken(declare(*field), [field, take] { take(*field); }, std::move(give));
}

// Warns of the `problems` that reading `key` has left there.
Key warning_of(std::shared_ptr<std::vector<std::string>> problems, Key key);

// Names a file, which `take` notes in `field`. It is written only when it is set.
Key source(const char* name, const std::string& field, const char* allowed,
           const std::function<void(const std::string&)>& take, const char* help);

// A data URI, or a path from `folder`, which is made absolute. `then` is called if it is given.
Key picture(
    const char* name, std::string& field, const std::string& folder, const char* help,
    const std::function<void()>& then = [] {});

}  // namespace tatter::schema
