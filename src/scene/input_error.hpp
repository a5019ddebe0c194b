// Mistakes that the user can mend.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace tatter {

// A bad scene, file name or option. The command line exits with 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A mistake at one key of a scene, such as "sheets.0.size". The empty path is the whole scene.
class KeyError : public InputError {
public:
    KeyError(std::string path, const std::string& problem)
        : InputError(path.empty() ? problem : path + ": " + problem), path_(std::move(path)) {}
    // The same, said of the file or the option that gave the key.
    KeyError(const std::string& source, const KeyError& error)
        : InputError(source + ": " + error.what()), path_(error.path_) {}

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace tatter
