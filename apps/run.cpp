// tatter run
#include <utility>

#include "clip_cache.hpp"
#include "framing.hpp"
#include "host.hpp"
#include "play/report_text.hpp"
#include "run_plan.hpp"
#include "scene/files.hpp"
#include "scene/keyed.hpp"
#include "scene/wording.hpp"

namespace tatter::cli {
namespace {

class Run {
public:
    explicit Run(const RunOptions& options)
        : options_(options),
          progress_(options.quiet),
          file_(file_for(options)),
          opening_(keyed_at(file_, 0).scene),
          places_(probes_for(options, opening_)),
          timeline_(timeline_of(file_.scene, options.fps, resume())),
          frames_(frames_for(options, timeline_)),
          outputs_(outputs_for(options, opening_, frames_)) {}

    std::string execute() {
        const OutputFile* const checkpoint =
            options_.save ? &outputs_.add_file(*options_.save) : nullptr;
        start_outputs();
        if (!show_) {
            start_show();
        }
        play();
        if (checkpoint != nullptr) {
            const Bytes bytes = show_->save();
            checkpoint->write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        }
        if (writer_) {
            writer_->finish();
        }
        const std::string text = reader_ ? "" : report();
        outputs_.commit(text);
        std::vector<std::string> written = options_.outputs;
        for (const std::optional<std::string>& name : {options_.save, options_.save_cache}) {
            if (name) {
                written.push_back(*name);
            }
        }
        if (!written.empty()) {
            progress_.say("Wrote " + joined(written));
        }
        return options_.report == "-" || (!options_.report && written.empty()) ? text : "";
    }

private:
    void start_show() {
        backend_ = options_.backend      ? *options_.backend
                   : options_.from_cache ? Backend::cpu
                                         : best_backend(opening_, graphics_);
        show_.emplace(file_,
                      WorldOptions{graphics_.solver(backend_, options_.threads), cache_folder(),
                                   [this](double share) { progress_.show("Settling", share); }});
    }

    // Returns the simulated time at which the clip starts.
    double resume() {
        if (!options_.resume) {
            return 0;
        }
        const std::string bytes = read_file(*options_.resume, most_checkpoint_bytes);
        const std::span<const std::byte> record = std::as_bytes(std::span(bytes));
        try {
            unseal(checkpoint_kind, record);  // before any time is spent on settling
            start_show();
            show_->restore(record);
        } catch (const InputError& error) {
            throw InputError(*options_.resume + ": " + error.what());
        }
        const double time = show_->world().time();
        if (time > opening_.seconds + opening_.timestep) {
            throw InputError(*options_.resume + ": was saved at " + number_text(time) +
                             " s, after the run's end at " + number_text(opening_.seconds) +
                             " s; give more --seconds");
        }
        return time;
    }

    void start_outputs() {
        if (options_.from_cache) {
            reader_.emplace(*options_.from_cache, timeline_);
        }
        if (options_.save_cache) {
            writer_.emplace(outputs_.add_file(*options_.save_cache), timeline_,
                            rehearsal_simulates(opening_));
        }
        if (outputs_.has_gltf()) {
            outputs_.start_gltf(opening_, artwork_of(opening_, progress_),
                                options_.size.value_or(natural_size(opening_)), options_.fps);
        }
        if (outputs_.pictures() > 0) {
            start_pictures();
        } else if (!outputs_.has_gltf()) {
            warn_of_unreadable_images(opening_, progress_);
        }
        find_framing();
    }

    void start_pictures() {
        const std::int64_t pictures = outputs_.pictures();
        PictureOptions picture = {options_.size.value_or(natural_size(opening_)), options_.view,
                                  options_.transparent};
        const PictureSize wanted = picture.size;
        // The parts of a clip must be of one size, whatever machines draw them.
        if (!options_.size && !options_.frames && pictures > 1 && !graphics_.has_hardware()) {
            picture.size = preview_size(pictures, core_count(), wanted);
        }
        outputs_.start_pictures(
            graphics_.painter(opening_, picture, artwork_of(opening_, progress_)), picture,
            options_.fps);
        if (picture.size != wanted) {
            progress_.say(
                "There is no hardware GPU, so this is a " + std::to_string(picture.size.width) +
                "x" + std::to_string(picture.size.height) + " preview; --size chooses another.");
        }
    }

    void find_framing() {
        const bool draws = outputs_.pictures() > 0;
        std::optional<Show> stand_in;
        if (draws || writer_) {
            const bool simulates =
                reader_ ? reader_->rehearsal_simulates() : rehearsal_simulates(opening_);
            if (std::optional<SceneFile> file = rehearsal_of(file_, simulates)) {
                stand_in.emplace(std::move(*file), WorldOptions());
            }
        }
        const auto look = [&] {
            if (stand_in && draws) {
                outputs_.painter().include_in_framing(stand_in->world().snapshot());
            }
            if (stand_in && writer_) {
                writer_->add_rehearsed(*stand_in);
            }
        };
        while (reader_ && reader_->next_rehearsed(stand_in ? &*stand_in : nullptr)) {
            look();
        }
        if (stand_in && !reader_) {
            rehearse(*stand_in, look);
        }
        if (writer_) {
            writer_->end_rehearsal();
        }
    }

    // Those of hands and pointers. Of a drag, only the progress that it ends at.
    void note_events() {
        for (Event& event : show_->take_events()) {
            if (event.kind < Event::Kind::grab) {
                continue;
            }
            if (event.kind == Event::Kind::progress && !events_.empty() &&
                events_.back().kind == event.kind && events_.back().sheet == event.sheet) {
                events_.pop_back();
            }
            event.at = {event.at[0] / opening_.file_unit, event.at[1] / opening_.file_unit};
            events_.push_back(std::move(event));
        }
    }

    // Returns whether anything moved.
    bool advance_to(std::int64_t frame, std::int64_t first_step) {
        const auto done = [&](std::int64_t steps) {
            return static_cast<double>(steps) /
                   static_cast<double>(std::max<std::int64_t>(timeline_.step_of(frames_.last), 1));
        };
        if (reader_) {
            progress_.show("Drawing", done(timeline_.step_of(frame)));
            return reader_->next_frame();
        }
        bool moved = false;
        const World& world = show_->world();
        while (world.steps() - first_step < timeline_.step_of(frame)) {
            moved = show_->step() || moved;
            note_events();
            progress_.show("Simulating", done(world.steps() - first_step));
        }
        return moved;
    }

    // The first frame fixes the framing, and the loose threads of cloth swing from each to the
    // next.
    bool bears_on_pictures(std::int64_t frame) const {
        return options_.frames && outputs_.pictures() > 0 &&
               (frame == 0 || !std::ranges::all_of(opening_.sheets, &SheetSpec::is_paper));
    }

    void play() {
        Show& show = *show_;
        const std::int64_t first_step = show.world().steps();
        Revisions seen;
        bool unseen = true;  // something has moved since the last frame that was looked at
        for (std::int64_t frame = 0; frame <= frames_.last; ++frame) {
            const bool moved = advance_to(frame, first_step) || frame == 0;
            unseen = unseen || moved;
            if (writer_) {
                writer_->add_frame(show, moved);
            }
            const bool wanted = outputs_.wants(frame);
            if (!wanted && !bears_on_pictures(frame)) {
                continue;
            }
            if (reader_) {
                reader_->show(show);
            }
            // A cache knows nothing of the light or the camera that it is drawn with.
            unseen = std::exchange(seen, show.revisions()) != show.revisions() || unseen;
            if (outputs_.pictures() > 0) {
                outputs_.painter().follow(show.scene(), show.revisions(),
                                          [&] { return artwork_of(show.scene(), progress_); });
            }
            if (wanted) {
                outputs_.add_frame(frame, show.scene(), show.world().snapshot(), unseen);
            } else {
                outputs_.skip_frame(show.world().snapshot(), unseen);
            }
            unseen = false;
        }
    }

    std::string report() {
        World& world = show_->world();
        std::vector<Vec3d> probes;
        for (const Pair& place : places_) {
            probes.push_back(world.probe(0, place) / opening_.file_unit);
        }
        const Report report = world.report();
        warn_of_empty_hands(world, report, progress_);
        return report_json(report, backend_, probes, events_);
    }

    const RunOptions& options_;
    Progress progress_;
    SceneFile file_;
    Scene opening_;  // as its keyframes have it at the start
    std::vector<Pair> places_;
    Graphics graphics_;
    Backend backend_ = Backend::cpu;
    std::optional<Show> show_;
    Timeline timeline_;
    FrameRange frames_;
    Outputs outputs_;
    std::optional<CacheWriter> writer_;
    std::optional<CacheReader> reader_;
    std::vector<Event> events_;
};

}  // namespace

std::string run(const RunOptions& options) {
    return Run(options).execute();
}

}  // namespace tatter::cli
