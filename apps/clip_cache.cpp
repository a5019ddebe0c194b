#include "clip_cache.hpp"

#include <filesystem>
#include <system_error>
#include <utility>

#include "scene/wording.hpp"

namespace tatter::cli {
namespace {

constexpr RecordKind cache_kind = {"TATCACHE", "clip cache"};

struct Heading {
    double fps = 0;
    std::int64_t frames = 0;
    std::int64_t steps = 0;
    bool rehearsal_simulates = false;

    void keep(Archive& archive) { archive.keep(fps, frames, steps, rehearsal_simulates); }

    std::string text() const {
        return count_text(frames) + " frames at " + number_text(fps) + " a second (" +
               count_text(steps) + " steps)";
    }
};

Heading heading_of(const Timeline& timeline, bool rehearsal_simulates) {
    return {timeline.fps, timeline.frames(), timeline.steps(), rehearsal_simulates};
}

template <class Action>
auto naming(const std::string& path, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(path + ": " + error.what());
    } catch (const Archive::Misfit& error) {
        throw InputError(path + ": " + error.what());
    }
}

}  // namespace

CacheWriter::CacheWriter(const OutputFile& file, const Timeline& timeline, bool rehearsal_simulates)
    : file_(file), descriptor_(file.open()) {
    Heading heading = heading_of(timeline, rehearsal_simulates);
    Archive archive;
    archive.keep(heading);
    write(archive);
}

void CacheWriter::write(Archive& archive) {
    const Bytes record = seal(cache_kind, archive.take());
    file_.append(descriptor_, {reinterpret_cast<const char*>(record.data()), record.size()});
}

void CacheWriter::add_moment(Show* show, bool moved) {
    bool present = show != nullptr;
    Archive archive;
    archive.keep(present, moved);
    if (present) {
        ShowState state = show->state(Archive::Depth::looks);
        keep_packed(archive, state, last_);
        last_ = std::move(state);
    }
    write(archive);
}

void CacheWriter::add_rehearsed(Show& show) {
    add_moment(&show, true);
}

void CacheWriter::end_rehearsal() {
    add_moment(nullptr, false);
}

void CacheWriter::add_frame(Show& show, bool moved) {
    add_moment(&show, moved);
}

CacheReader::CacheReader(std::string path, const Timeline& timeline)
    : path_(std::move(path)), stream_(path_, std::ios::binary) {
    naming(path_, [&] {
        std::error_code error;
        unread_ = std::filesystem::file_size(path_, error);
        if (error || !stream_)
            throw InputError("cannot be read" + (error ? ": " + error.message() : ""));
        const Bytes record = read();
        Heading heading;
        Archive(unseal(cache_kind, record)).keep(heading);
        rehearsal_simulates_ = heading.rehearsal_simulates;
        const Heading wanted = heading_of(timeline, false);
        if (heading.fps != wanted.fps || heading.frames != wanted.frames ||
            heading.steps != wanted.steps) {
            throw InputError("holds " + heading.text() + ", and this run has " + wanted.text() +
                             "; give it the same scene, --seconds and --fps");
        }
    });
}

Bytes CacheReader::read() {
    Bytes record;
    const auto read_up_to = [&](std::uint64_t length) {
        const std::size_t had = record.size();
        const std::uint64_t count = std::min(std::max<std::uint64_t>(length, had) - had, unread_);
        record.resize(had + count);
        stream_.read(reinterpret_cast<char*>(record.data() + had),
                     static_cast<std::streamsize>(count));
        if (!stream_) throw InputError("cannot be read");
        unread_ -= count;
    };
    const bool begun = stream_.tellg() > 0;
    if (begun && unread_ == 0) throw InputError("is cut short");
    read_up_to(record_head);
    read_up_to(record_length(cache_kind, record));
    return record;
}

bool CacheReader::next_frame() {
    return naming(path_, [&] {
        const Bytes record = read();
        Archive archive(unseal(cache_kind, record));
        bool moved = false;
        archive.keep(present_, moved);
        if (present_) {
            ShowState state;
            keep_packed(archive, state, last_);
            last_ = std::move(state);
        }
        return moved;
    });
}

bool CacheReader::next_rehearsed(Show* show) {
    next_frame();
    if (present_ && show != nullptr) this->show(*show);
    return present_;
}

void CacheReader::show(Show& show) const {
    naming(path_, [&] { show.enter(last_); });
}

}  // namespace tatter::cli
