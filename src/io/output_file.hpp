// Files that appear whole or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "io/descriptor.hpp"

namespace tatter {

// One spelling for a file, whether or not it exists yet.
std::filesystem::path real_path(const std::filesystem::path& path);

// Collects its bytes in a hidden file beside the target, and removes that unless it is committed.
// A target that is a device or a pipe is written in place, and a symbolic link is followed.
class OutputFile {
public:
    // Throws InputError if the target cannot be written.
    explicit OutputFile(const std::filesystem::path& target);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    // Throws InputError if something at `target` must not be replaced. Creates nothing.
    static void check_replaceable(const std::filesystem::path& target);

    // Puts all the files in place, or throws and leaves none. An interrupt comes before all of them
    // or after all of them.
    static void commit(std::span<const std::unique_ptr<OutputFile>> files);

    // For a process about to die: removes every uncommitted file, and blocks all threads that
    // would make or commit another. Returns whether there were any.
    static bool abandon_all();

    const std::filesystem::path& target() const { return target_; }
    // Never true of a device or a pipe.
    bool is_empty() const;

    // Replaces the contents.
    void write(std::string_view bytes) const;
    // Adds to what has been written through `file`, which `open` gave.
    void append(const Descriptor& file, std::string_view bytes) const;
    // Throws if the system then reports a failure.
    void close(Descriptor& file) const;
    // Empties it, for `append` or another program to write to.
    Descriptor open() const;

private:
    void flush() const;

    std::filesystem::path target_;       // as the user named it
    std::filesystem::path destination_;  // with links followed
    std::filesystem::path temporary_;    // empty when writing in place
};

}  // namespace tatter
