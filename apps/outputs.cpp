#include "outputs.hpp"

#include <algorithm>

#include "io/obj.hpp"
#include "io/png.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::cli {

namespace fs = std::filesystem;

OutputName::OutputName(const std::string& name) : text_(name) {
    const std::string lower = lower_case(name);
    if (lower.ends_with(".mp4")) {
        video_ = VideoFormat::mp4;
    } else if (lower.ends_with(".webm")) {
        video_ = VideoFormat::webm;
    } else if (lower.ends_with(".mov")) {
        video_ = VideoFormat::mov;
    } else if (lower.ends_with(".gif")) {
        video_ = VideoFormat::gif;
    } else if (lower.ends_with(".obj")) {
        picture_ = false;
    } else if (lower.ends_with(".glb")) {
        picture_ = false;
        gltf_ = true;
    } else if (!lower.ends_with(".png")) {
        throw InputError("-o " + name +
                         ": the name must end in .png, .obj, .mp4, .webm, .mov, .gif or .glb" +
                         (lower.ends_with(".json") ? "; for the report use --report" : ""));
    }
    find_number();
    if ((video_ || gltf_) && is_sequence()) {
        throw InputError("-o " + name + (gltf_ ? ": a glTF clip" : ": a video") +
                         " is one file, so it takes no frame number");
    }
}

// "%d", or "%0Nd" with one digit for N, after the last slash. Any other % is plain text.
void OutputName::find_number() {
    for (std::size_t at = text_.find('%', text_.rfind('/') + 1); at != std::string::npos;
         at = text_.find('%', at + 1)) {
        const std::string_view rest = std::string_view(text_).substr(at);
        const bool padded =
            rest.size() > 3 && rest[1] == '0' && rest[2] >= '1' && rest[2] <= '9' && rest[3] == 'd';
        if (!padded && !rest.starts_with("%d")) {
            continue;
        }
        if (is_sequence()) {
            throw InputError("-o " + text_ + ": the name may hold only one frame number");
        }
        number_start_ = at;
        number_length_ = padded ? 4 : 2;
        digits_ = padded ? rest[2] - '0' : 1;
    }
}

fs::path OutputName::file_for(std::int64_t frame) const {
    if (!is_sequence()) {
        return text_;
    }
    std::string number = std::to_string(frame);
    number.insert(0, digits_ - std::min(digits_, number.size()), '0');
    return std::string(text_).replace(number_start_, number_length_, number);
}

Outputs::Outputs(std::vector<OutputName> names, const std::optional<std::string>& report,
                 const std::vector<std::string>& inputs, const FrameRange& frames)
    : frames_(frames) {
    for (const std::string& input : inputs) {
        if (std::error_code error; fs::is_regular_file(input, error)) {
            inputs_.insert(real_path(input));
        }
    }
    for (OutputName& name : names) {
        const std::int64_t last = name.is_sequence() ? frames.last : frames.first;
        for (std::int64_t frame = frames.first; frame <= last; ++frame) {
            claim(name.file_for(frame));
        }
        const OutputFile& first = new_file(name.file_for(frames.first));
        outputs_.push_back({std::move(name), &first, nullptr});
    }
    if (report) {
        report_ = &add_file(*report);
    }
}

void Outputs::claim(const fs::path& file) {
    OutputFile::check_replaceable(file);
    const fs::path real = real_path(file);
    if (inputs_.contains(real)) {
        throw InputError(
            file.string() +
            ": is the scene itself, or a file that this run reads; choose another name");
    }
    if (!claimed_.insert(real).second) {
        throw InputError(file.string() + ": is named by two outputs");
    }
}

const OutputFile& Outputs::add_file(const fs::path& target) {
    claim(target);
    return new_file(target);
}

const OutputFile& Outputs::new_file(const fs::path& target) {
    return *files_.emplace_back(std::make_unique<OutputFile>(target));
}

bool Outputs::takes(const Output& output, std::int64_t frame) const {
    return frame >= frames_.first && (output.name.takes_every_frame() || frame == frames_.last);
}

bool Outputs::has_gltf() const {
    return std::ranges::any_of(outputs_, &OutputName::is_gltf, &Output::name);
}

bool Outputs::wants(std::int64_t frame) const {
    return std::ranges::any_of(outputs_, [&](const Output& one) { return takes(one, frame); });
}

std::int64_t Outputs::pictures() const {
    std::int64_t most = 0;
    for (const Output& output : outputs_) {
        if (output.name.is_picture()) {
            most =
                std::max<std::int64_t>(most, output.name.takes_every_frame() ? frames_.count() : 1);
        }
    }
    return most;
}

void Outputs::start_pictures(Painter painter, const PictureOptions& options, double fps) {
    painter_ = std::move(painter);
    options_ = options;
    for (Output& output : outputs_) {
        if (const std::optional<VideoFormat> format = output.name.video()) {
            output.video = std::make_unique<VideoWriter>(
                *output.first_file,
                VideoSpec{*format, options.size, fps, frames_.count(), options.transparent});
        }
    }
}

void Outputs::start_gltf(const Scene& scene, Artwork artwork, PictureSize size, double fps) {
    // NOLINTNEXTLINE(modernize-make-unique): a Clip cannot be moved, so it is built in place
    gltf_.reset(new Gltf{{scene, frames_.count()},
                         std::move(artwork),
                         static_cast<double>(size.width) / size.height,
                         fps});
}

void Outputs::add_frame(std::int64_t frame, const Scene& scene, const Snapshot& snapshot,
                        bool moved) {
    if (!picture_.empty() && (moved || painter_.restless())) {
        picture_.clear();
    }
    if (gltf_) {
        gltf_->clip.add_frame(static_cast<double>(frame - frames_.first) / gltf_->fps, scene,
                              snapshot);
    }
    for (const Output& output : outputs_) {
        if (!takes(output, frame) || output.name.is_gltf()) {
            continue;
        }
        if (output.name.is_picture() && picture_.empty()) {
            picture_ = painter_.render(snapshot);
        }
        if (output.video) {
            output.video->add_frame(picture_);
            continue;
        }
        const bool later = output.name.is_sequence() && frame > frames_.first;
        const OutputFile& file = later ? new_file(output.name.file_for(frame)) : *output.first_file;
        file.write(output.name.is_picture()
                       ? encode_png(picture_, options_.size, options_.transparent)
                       : encode_obj(scene, snapshot));
    }
}

void Outputs::skip_frame(const Snapshot& snapshot, bool moved) {
    if (moved || painter_.restless()) {
        painter_.skip(snapshot);
    }
}

void Outputs::commit(const std::string& report) {
    const std::string glb = gltf_ ? gltf_->clip.finish(gltf_->artwork, gltf_->aspect) : "";
    for (const Output& output : outputs_) {
        if (output.video) {
            output.video->finish();
        } else if (output.name.is_gltf()) {
            output.first_file->write(glb);
        }
    }
    if (report_ != nullptr) {
        report_->write(report);
    }
    OutputFile::commit(files_);
}

}  // namespace tatter::cli
