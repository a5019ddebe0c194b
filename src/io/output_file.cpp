#include "io/output_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "scene/input_error.hpp"

namespace tatter {
namespace {

namespace fs = std::filesystem;

struct Uncommitted {
    std::mutex mutex;
    std::set<fs::path> paths;
    long made = 0;
};

// Never destroyed, since a signal may arrive while the program exits.
Uncommitted& uncommitted() {
    static auto* const files = new Uncommitted;
    return *files;
}

std::string cannot_write(const fs::path& target, const std::string& cause) {
    return target.string() + ": cannot be written: " + cause;
}

std::string cannot_write(const fs::path& target, int error) {
    return cannot_write(target, std::generic_category().message(error));
}

// Also follows a link whose file does not exist yet.
fs::path followed(fs::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

}  // namespace

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(followed(path)), error);
    return error ? path : real;
}

void OutputFile::check_replaceable(const fs::path& target) {
    std::error_code error;
    if (!target.has_filename() || fs::is_directory(target, error)) {
        throw InputError(cannot_write(target, "it names a folder, not a file"));
    }
    if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) {
        throw InputError(cannot_write(target, errno));
    }
}

OutputFile::OutputFile(const fs::path& target) : target_(target) {
    check_replaceable(target);
    std::error_code error;
    const fs::file_status before = fs::status(target, error);
    // /dev/stdout and /dev/fd/N are streams even when a shell has pointed them at a file.
    const bool stream = target.string().starts_with("/dev/") && fs::is_symlink(target, error);
    if (stream || (fs::exists(before) && !fs::is_regular_file(before))) {
        return;
    }
    destination_ = followed(target);
    const fs::path folder = destination_.parent_path();
    Uncommitted& files = uncommitted();
    const std::scoped_lock lock(files.mutex);
    int failure = EEXIST;
    while (failure == EEXIST) {
        temporary_ = folder / (".tatter-" + std::to_string(getpid()) + "-" +
                               std::to_string(files.made++) + ".part");
        const Descriptor file(
            ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        failure = file.is_open() ? 0 : errno;
    }
    if (failure == ENOENT && !folder.empty() && !fs::exists(folder, error)) {
        throw InputError(cannot_write(target, "the folder " + folder.string() + " does not exist"));
    }
    if (failure != 0) {
        throw InputError(cannot_write(target, failure));
    }
    files.paths.insert(temporary_);
    if (fs::exists(before)) {
        fs::permissions(temporary_, before.permissions() | fs::perms::owner_write, error);
    }
}

OutputFile::~OutputFile() {
    Uncommitted& files = uncommitted();
    const std::scoped_lock lock(files.mutex);
    if (files.paths.erase(temporary_) > 0) {
        unlink(temporary_.c_str());
    }
}

Descriptor OutputFile::open() const {
    const bool in_place = temporary_.empty();
    Descriptor file(::open(in_place ? target_.c_str() : temporary_.c_str(),
                           O_WRONLY | O_CLOEXEC | (in_place ? O_APPEND : O_TRUNC)));
    if (!file.is_open()) {
        throw std::runtime_error(cannot_write(target_, errno));
    }
    return file;
}

void OutputFile::write(std::string_view bytes) const {
    Descriptor file = open();
    append(file, bytes);
    close(file);
}

void OutputFile::append(const Descriptor& file, std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file.number(), bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(written);
        } else if (errno != EINTR) {
            throw std::runtime_error(cannot_write(target_, errno));
        }
    }
}

void OutputFile::close(Descriptor& file) const {
    if (!file.close()) {
        throw std::runtime_error(cannot_write(target_, errno));
    }
}

bool OutputFile::is_empty() const {
    std::error_code error;
    return !temporary_.empty() && fs::file_size(temporary_, error) == 0;
}

// Some file systems find out only now that they are full, and a power cut must not leave an empty
// file where a good one was.
void OutputFile::flush() const {
    const Descriptor file(::open(temporary_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file.is_open() || (fsync(file.number()) != 0 && errno != EINVAL)) {
        throw std::runtime_error(cannot_write(target_, errno));
    }
}

// Until all are in place, each earlier file has a second name under which it can be put back.
void OutputFile::commit(std::span<const std::unique_ptr<OutputFile>> files) {
    struct Move {
        const OutputFile* file;
        fs::path earlier;  // empty if there is none
    };
    std::vector<Move> moves;
    for (const std::unique_ptr<OutputFile>& file : files) {
        if (file->temporary_.empty()) continue;
        const bool replaces = access(file->destination_.c_str(), F_OK) == 0;
        if (replaces) file->flush();
        moves.push_back({file.get(), replaces ? file->temporary_.string() + ".old" : ""});
    }
    const std::scoped_lock lock(uncommitted().mutex);
    std::error_code error;
    std::error_code ignored;
    std::size_t done = 0;
    for (; done < moves.size(); ++done) {
        const auto& [file, earlier] = moves[done];
        if (!earlier.empty()) fs::create_hard_link(file->destination_, earlier, ignored);
        fs::rename(file->temporary_, file->destination_, error);
        if (error) break;
        uncommitted().paths.erase(file->temporary_);
    }
    for (std::size_t k = 0; k < moves.size(); ++k) {
        const auto& [file, earlier] = moves[k];
        const bool undo = error && k < done;
        if (earlier.empty()) {
            if (undo) fs::remove(file->destination_, ignored);
        } else if (undo) {
            fs::rename(earlier, file->destination_, ignored);
        } else {
            fs::remove(earlier, ignored);
        }
    }
    if (error) throw std::runtime_error(cannot_write(moves[done].file->target_, error.message()));
}

bool OutputFile::abandon_all() {
    uncommitted().mutex.lock();
    for (const fs::path& path : uncommitted().paths) {
        unlink(path.c_str());
    }
    return !uncommitted().paths.empty();
}

}  // namespace tatter
