#include "scene/files.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "scene/input_error.hpp"

namespace tatter {

// In a browser, web/engine/page.cpp stands in for these.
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

bool file_exists(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

std::vector<std::string> files_in(const std::string& folder) {
    std::vector<std::string> files;
    std::error_code error;
    for (std::filesystem::directory_iterator file(folder, error), end; !error && file != end;
         file.increment(error)) {
        if (!is_folder(file->path().string())) files.push_back(file->path().string());
    }
    if (error) throw InputError(folder + " cannot be read: " + error.message());
    return files;
}

std::string absolute_path(const std::string& name, const std::string& folder) {
    return std::filesystem::absolute(std::filesystem::path(folder) / name).string();
}
#endif

void check_file_size(std::uintmax_t bytes, std::size_t limit, const std::string& prefix) {
    if (bytes <= limit) return;
    throw InputError(prefix + "is larger than the limit of " + std::to_string(limit >> 20) +
                     " MiB");
}

}  // namespace tatter
