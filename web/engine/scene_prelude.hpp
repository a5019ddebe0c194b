// Follows prelude.hpp in all but the kernels. Nothing calls the function: it is here so that the
// templates which most sources use are instantiated once.
#pragma once

#include "scene/json_text.hpp"
#include "scene/scene.hpp"

namespace tatter::prelude {

inline bool instantiate(Json& json, Scene& scene, std::vector<std::string>& words) {
    json = Json::parse(json.dump());
    json["a"] = {{"b", 1.0}, {"c", std::string()}, {"d", true}, {"e", 1}};
    json.push_back(json.at("a"));
    json.erase("a");
    for (const auto& [key, value] : json.items()) words.push_back(value.get<std::string>());
    words = std::vector(words);
    Scene copy = scene;
    scene = copy;
    scene = std::move(copy);
    return json == json[0] && json.contains("a") && json.get<double>() > json.get<int>();
}

}  // namespace tatter::prelude
