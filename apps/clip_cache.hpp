// A clip that has been simulated once, for any number of runs to draw. It is a row of records: a
// heading, the moments of the rehearsal, and the frames. See docs/film.md.
#pragma once

#include <cstdint>
#include <fstream>
#include <string>

#include "io/output_file.hpp"
#include "play/show.hpp"
#include "timeline.hpp"

namespace tatter::cli {

class CacheWriter {
public:
    // `file` must outlive it.
    CacheWriter(const OutputFile& file, const Timeline& timeline, bool rehearsal_simulates);

    void add_rehearsed(Show& show);
    void end_rehearsal();
    void add_frame(Show& show, bool moved);
    void finish() { file_.close(descriptor_); }

private:
    void write(Archive& archive);
    void add_moment(Show* show, bool moved);

    const OutputFile& file_;
    Descriptor descriptor_;
    ShowState last_;
};

// Each throws an InputError that names the file.
class CacheReader {
public:
    // The cache must have been made for this timeline.
    CacheReader(std::string path, const Timeline& timeline);

    bool rehearsal_simulates() const { return rehearsal_simulates_; }
    // False after the last. They must all be read before the first frame, into a show or not.
    bool next_rehearsed(Show* show);
    // Returns whether anything has moved since the frame before.
    bool next_frame();
    // Makes the show look as it did in that frame.
    void show(Show& show) const;

private:
    Bytes read();

    std::string path_;
    std::ifstream stream_;
    std::uint64_t unread_ = 0;  // bytes
    bool rehearsal_simulates_ = false;
    ShowState last_;
    bool present_ = false;  // the last record held a moment
};

}  // namespace tatter::cli
