// Reading `.paper` text in tests.
#pragma once

#include <nlohmann/json.hpp>

#include "scene/load.hpp"
#include "scene/wording.hpp"
#include "support/messages.hpp"

namespace tatter::test {

using Words = std::vector<std::string>;

inline SceneFile paper(const std::string& text, const Words& overrides = {}) {
    return parse_file(text, {.name = "a.paper", .overrides = overrides});
}

inline std::string paper_refusal(const std::string& text, const Words& overrides = {}) {
    return message_of<InputError>([&] { paper(text, overrides); });
}

// The order of keys does not count.
inline nlohmann::json unordered(const Json& json) {
    return nlohmann::json::parse(json.dump());
}

inline testing::AssertionResult same_json(const Json& json, const std::string& expected) {
    if (unordered(json) == nlohmann::json::parse(expected)) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << json.dump() << " is not " << expected;
}

}  // namespace tatter::test
