// Experiments with known answers, each run as an ordinary scene. See docs/accuracy.md.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/results.hpp"
#include "scene/material.hpp"
#include "solve/backend.hpp"

namespace tatter::lab {

struct Plan {
    std::vector<std::string> only;  // names of experiments; with none, all
    std::vector<bool> fine = {false, true};
    std::vector<int> rates = {120, 240};
    bool quick = false;                    // the first rate alone, and no slow runs
    std::vector<std::string> overrides;    // each PATH=JSON, for every scene
    std::optional<MaterialSpec> material;  // for `material`, in place of its examples
    BackendOptions backend;
    std::function<void(const std::string& name, double share)> on_progress;
    // Given each scene as a file, before it runs.
    std::function<void(const std::string& name, const std::string& text)> on_scene;
};

std::vector<std::string_view> experiment_names();

// A solver that fails is a miss. Throws InputError for an override that a scene refuses.
Results run(const Plan& plan);

std::string table_of(const Results& results);
std::string json_of(const Results& results);
// The cantilever's exact curve, with what was measured on it.
std::string cantilever_svg(const Results& results);

}  // namespace tatter::lab
