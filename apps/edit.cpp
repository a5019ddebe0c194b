// `tatter edit` hands over to the editor's server, which is a script for Node.
#include <unistd.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "edit.hpp"

namespace tatter::cli {

void edit(std::span<const char* const> words) {
    namespace fs = std::filesystem;
    const fs::path prefix = fs::canonical("/proc/self/exe").parent_path().parent_path();
    const fs::path checkout = prefix.parent_path();  // of a program in build/release
    fs::path script = prefix / "share/tatter/editor/serve.mjs";
    fs::path node = "node";
    if (!fs::exists(script)) {
        script = checkout / "web/editor/dist/serve.mjs";
        if (!fs::exists(script)) {
            throw std::runtime_error("the editor is not in " +
                                     (prefix / "share/tatter/editor").string() +
                                     "; in a checkout, ./dev edit builds and starts it");
        }
        if (const fs::path own = checkout / ".env/bin/node"; fs::exists(own)) {
            node = own;
        }
    }

    std::vector<std::string> texts = {node.string(), script.string()};
    texts.insert(texts.end(), words.begin(), words.end());
    std::vector<char*> arguments;
    arguments.reserve(texts.size() + 1);
    for (std::string& text : texts) {
        arguments.push_back(text.data());
    }
    arguments.push_back(nullptr);
    execvp(arguments[0], arguments.data());
    throw std::runtime_error(
        "the editor needs Node.js 22 or later, and node cannot be run; "
        "see https://nodejs.org/en/download");
}

}  // namespace tatter::cli
