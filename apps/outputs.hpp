// The files that a run writes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "graphics.hpp"
#include "io/gltf/clip.hpp"
#include "io/output_file.hpp"
#include "io/video.hpp"
#include "timeline.hpp"

namespace tatter::cli {

// One -o option: what its extension and its frame number ask for.
class OutputName {
public:
    // Throws InputError for an unknown extension or a misplaced frame number.
    explicit OutputName(const std::string& name);

    const std::string& text() const { return text_; }
    const std::optional<VideoFormat>& video() const { return video_; }
    bool is_picture() const { return picture_; }
    bool is_gltf() const { return gltf_; }
    bool is_sequence() const { return number_length_ > 0; }
    bool takes_every_frame() const { return is_sequence() || video_ || gltf_; }
    std::filesystem::path file_for(std::int64_t frame) const;

private:
    void find_number();

    std::string text_;
    std::optional<VideoFormat> video_;
    bool picture_ = true;
    bool gltf_ = false;
    std::size_t number_start_ = 0;  // of "%04d" in the text
    std::size_t number_length_ = 0;
    std::size_t digits_ = 0;
};

// Writes frames to all outputs, none of which appears before `commit`.
class Outputs {
public:
    // Finds every file that cannot be written, or that two outputs would share, or that is one of
    // `inputs`.
    Outputs(std::vector<OutputName> names, const std::optional<std::string>& report,
            const std::vector<std::string>& inputs, const FrameRange& frames);

    // One more that appears with the others, for the caller to fill.
    const OutputFile& add_file(const std::filesystem::path& target);

    // How many frames must be drawn.
    std::int64_t pictures() const;
    bool has_gltf() const;
    bool wants(std::int64_t frame) const;

    // Must come before the first frame if there are pictures.
    void start_pictures(Painter painter, const PictureOptions& options, double fps);
    // The same if there is a .glb file. Its camera is for pictures of this size.
    void start_gltf(const Scene& scene, Artwork artwork, PictureSize size, double fps);
    // Unless the sheets have `moved` since the frame before, its picture is used again.
    void add_frame(std::int64_t frame, const Scene& scene, const Snapshot& snapshot, bool moved);
    // For a frame before the first, so that the pictures are those of a run that drew it.
    void skip_frame(const Snapshot& snapshot, bool moved);
    const Painter& painter() const { return painter_; }
    void commit(const std::string& report);

private:
    struct Output {
        OutputName name;
        const OutputFile* first_file;
        std::unique_ptr<VideoWriter> video;
    };

    // All the .glb files of a run are the same.
    struct Gltf {
        gltf::Clip clip;
        Artwork artwork;
        double aspect;
        double fps;
    };

    void claim(const std::filesystem::path& file);
    const OutputFile& new_file(const std::filesystem::path& target);
    bool takes(const Output& output, std::int64_t frame) const;

    FrameRange frames_;
    std::set<std::filesystem::path> inputs_;  // these two by their real paths
    std::set<std::filesystem::path> claimed_;
    std::vector<std::unique_ptr<OutputFile>> files_;
    std::vector<Output> outputs_;
    const OutputFile* report_ = nullptr;
    std::unique_ptr<Gltf> gltf_;
    Painter painter_;
    PictureOptions options_;
    std::vector<std::uint8_t> picture_;  // empty when out of date
};

}  // namespace tatter::cli
