#include "scene/files.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "scene/input_error.hpp"

namespace tatter {

// In a browser, web/engine/page.cpp reads them.
#ifndef __EMSCRIPTEN__
std::string read_file(const std::string& path, std::size_t limit) {
    constexpr std::size_t chunk = std::size_t{1} << 16;
    std::error_code no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
        check_file_size(size, limit, path + ": ");
    }
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
    std::string bytes;
    for (std::size_t count = chunk; file && count == chunk && bytes.size() <= limit;) {
        const std::size_t start = bytes.size();
        bytes.resize(start + chunk);
        count = std::fread(&bytes[start], 1, chunk, file.get());
        bytes.resize(start + count);
    }
    if (!file || std::ferror(file.get()) != 0) {
        throw InputError(path + ": cannot be read: " + std::generic_category().message(errno));
    }
    check_file_size(bytes.size(), limit, path + ": ");
    return bytes;
}
#endif

void check_file_size(std::uintmax_t bytes, std::size_t limit, const std::string& prefix) {
    if (bytes <= limit) return;
    throw InputError(prefix + "is larger than the limit of " + std::to_string(limit >> 20) +
                     " MiB");
}

std::string absolute_path(const std::string& name, const std::string& folder) {
    return std::filesystem::absolute(std::filesystem::path(folder) / name).string();
}

}  // namespace tatter
