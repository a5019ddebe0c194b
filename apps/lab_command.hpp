// `tatter lab`: from its options to the lab, and from the lab to files and standard output.
#pragma once

#include <optional>
#include <string>

#include "lab/lab.hpp"

namespace tatter::cli {

struct LabOptions {
    lab::Plan plan;
    std::string scene;                // whose first sheet's material is tested
    std::optional<std::string> save;  // a folder for the scenes
    std::optional<std::string> plot;
    bool json = false;
    bool quiet = false;
};

// Returns what goes to standard output.
std::string run_lab(const LabOptions& options);

}  // namespace tatter::cli
