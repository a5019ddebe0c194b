#include "abuse.hpp"

#include <cstdlib>

#include "checks.hpp"
#include "support/counted_memory.hpp"

namespace tatter::test {
namespace {

constexpr int frames = 16;

tt_vec3 to_c(const Vec3d& v) {
    return {v.x, v.y, v.z};
}

World make_world(const std::string& scene, SoakBackend backend) {
    const Context context;
    tt_world_def def = tt_world_def_default();
    def.source.text = scene.c_str();
    def.threads = backend == SoakBackend::threads ? 2 : 1;
    if (backend == SoakBackend::scalar) def.backend = TT_BACKEND_SCALAR;
#if TATTER_GPU
    if (backend == SoakBackend::gpu) {
        def.backend = TT_BACKEND_GPU;
        context.check(tt_device_open(context.get(), nullptr, &def.device));
    }
#endif
    return {context, def};
}

class Abuser {
public:
    Abuser(World& world, Plot plot, Dice dice, const std::function<void(const std::string&)>& tell)
        : world_(world),
          first_(plot),
          plot_(std::move(plot)),
          dice_(dice),
          tell_(tell),
          checker_(world, plot_) {}

    RunTally play() {
        for (int frame = 0; frame < frames; ++frame) {
            for (int deeds = dice_.whole(1, 3); deeds > 0; --deeds) misbehave();
            advance();
        }
        const std::string report = world_.report();
        // JSON has no other way to write what is not finite.
        if (report.find("null") != std::string::npos) throw Fault("the report is not finite");
        tally_.recoveries =
            std::stoi(report.substr(report.find(':', report.find("recoveries")) + 1));
        return tally_;
    }

    // Leaves the world as it was found.
    void tidy() {
        hands_.clear();
        load(first_);
        world_.reset();
        world_.context().take_warnings();
        world_.report();  // the context keeps its last text, and the times in a report vary
    }

private:
    using Kind = PlottedSheet::Kind;

    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) {
        world_.context().check(function(world_.context().get(), arguments...));
    }

    tt_vec2 point_on(int sheet, double share = 0.5) {
        const auto [width, height] = plot_.sheets[sheet].size;
        return {dice_.within(share * width), dice_.within(share * height)};
    }

    // Mostly within the scene, and now and then far beyond it.
    Vec3d jump() {
        return dice_.vector(dice_.chance(0.1) ? 100 : plot_.reach * dice_.scale(0.1, 3));
    }

    tt_collider collider(int index) {
        tt_collider found = {};
        call(tt_world_collider, world_.get(), index, &found);
        return found;
    }

    void check(bool resized = false) {
        std::vector<tt_vec3> solids(plot_.colliders.size());
        for (int index = 0; tt_vec3& point : solids)
            call(tt_collider_get_point, collider(index++), &point);
        Crossing crossing = checker_.check(solids);
        if (resized && crossing == Crossing::in_step) crossing = Crossing::in_resize;
        if (crossing != Crossing::none) tell_("(that left a crossing)");
        if (tally_.crossing <= Crossing::forced)
            tally_.crossing = std::max(tally_.crossing, crossing);
        for (const Grab& hand : hands_) {
            if (!std::isfinite(hand.info().force)) throw Fault("a hand's force is not finite");
        }
    }

    void advance() {
        const double dice = dice_.between(0, 1);
        const double seconds = dice < 0.1   ? 0
                               : dice < 0.2 ? 10
                                            : plot_.timestep * dice_.between(0.5, 3);
        tell_("update by " + json_of(seconds) + " s");
        const std::int64_t before = world_.info().steps;
        world_.update(seconds);
        tally_.steps += world_.info().steps - before;
        check();
        for (const tt_event& event : world_.events()) {
            if (!std::isfinite(event.value + event.at.x + event.at.y))
                throw Fault("an event is not finite");
            if (event.kind != TT_EVENT_TEAR) continue;
            ++tally_.tears;
            tearing_ = event.sheet;
        }
    }

    void misbehave() {
        const int tearing = std::exchange(tearing_, -1);
        const int sheet = dice_.whole(0, static_cast<int>(plot_.sheets.size()) - 1);
        const double dice = dice_.between(0, 100);
        if (tearing >= 0 && dice < 20) {
            tally_.resizes_in_mid_tear += resize(tearing) ? 1 : 0;
        } else if (dice < 42) {
            use_hand(sheet);
        } else if (dice < 64) {
            use_pointer(sheet);
        } else if (dice < 74) {
            change_weather();
        } else if (dice < 83) {
            harm(sheet);
        } else if (dice < 87) {
            resize(sheet);
        } else if (dice < 89) {
            change_timestep();
        } else if (dice < 96) {
            move_collider();
        } else {
            go_back();
        }
    }

    void use_hand(int sheet) {
        const double dice = dice_.between(0, 1);
        if (hands_.empty() || dice < 0.3) {
            for (int more = dice_.chance(0.3) ? 5 : 1; more > 0; --more) {
                tell_("grab sheet " + std::to_string(sheet));
                if (Grab hand = world_.grab(sheet, point_on(sheet))) {
                    hand.move(to_c(jump()));
                    hands_.push_back(std::move(hand));
                }
            }
            tally_.most_hands = max(tally_.most_hands, static_cast<int>(hands_.size()));
            return;
        }
        const auto hand = hands_.begin() + dice_.whole(0, static_cast<int>(hands_.size()) - 1);
        tell_(dice < 0.8 ? "move a hand" : "let go");
        if (dice < 0.8) {
            hand->move(to_c(jump()));
        } else {
            hands_.erase(hand);
        }
    }

    void use_pointer(int sheet) {
        constexpr std::array phases = {TT_POINTER_DOWN, TT_POINTER_DOWN, TT_POINTER_MOVE,
                                       TT_POINTER_MOVE, TT_POINTER_UP,   TT_POINTER_LEAVE};
        const tt_phase phase = dice_.one_of(phases);
        const int id = dice_.whole(0, 2);
        tell_("pointer " + std::to_string(id) + " in phase " + std::to_string(phase));
        const tt_vec3 target = world_.probe(sheet, point_on(sheet));
        const Vec3d toward = dice_.vector(0.5) - Vec3d{0, 0, 1};
        // The API takes no place beyond 1000 m.
        const Vec3d from = min(max(Vec3d{target.x, target.y, target.z}, Vec3d{-800, -800, -800}),
                               Vec3d{800, 800, 800}) -
                           toward;
        const auto point = [&](tt_phase doing, const Vec3d& origin) {
            call(tt_world_pointer, world_.get(), id, doing, tt_ray{to_c(origin), to_c(toward)},
                 nullptr);
        };
        if (phase != TT_POINTER_MOVE) point(phase, from);
        if (phase == TT_POINTER_MOVE || phase == TT_POINTER_DOWN)
            point(TT_POINTER_MOVE, from + jump());
        if (dice_.chance(0.2)) call(tt_world_wheel, world_.get(), dice_.within(3000), nullptr);
    }

    void change_weather() {
        const auto set = [&](const char* key, const std::string& value) {
            tell_(std::string("set ") + key + " to " + value);
            world_.set(key, value.c_str());
        };
        const double dice = dice_.between(0, 1);
        if (dice < 0.7) {
            plot_.wind = dice_.vector(dice_.chance(0.1) ? 1000 : dice_.scale(1, 50));
            plot_.gusts = dice_.chance(0.5) ? 0 : dice_.between(0, 2);
            set("air.wind", json_of(plot_.wind));
            set("air.gusts", json_of(plot_.gusts));
        } else if (dice < 0.9) {
            plot_.gravity = dice_.vector(dice_.scale(1, 1000));
            set("gravity", json_of(plot_.gravity));
        } else {
            plot_.air_density = dice_.chance(0.5) ? 0 : dice_.scale(1, 2000);
            set("air.density", json_of(plot_.air_density));
        }
    }

    void harm(int sheet) {
        const Kind kind = plot_.sheets[sheet].kind;
        const std::string name = " sheet " + std::to_string(sheet);
        const tt_vec2 from = point_on(sheet, 0.7);
        const tt_vec2 to = point_on(sheet, 0.7);
        if (kind == Kind::strip) {
            tell_("scroll" + name);
            world_.scroll(sheet, dice_.within(dice_.scale(0.1, 1000)));
        } else if (kind == Kind::paper && dice_.chance(0.3)) {
            tell_("score" + name);
            world_.score(sheet, from, to, dice_.within(180));
        } else {
            tell_("cut" + name);
            world_.cut(sheet, from, to);
        }
        check();
    }

    // False if it is refused.
    bool load(const Plot& next) {
        const std::string text = next.text();
        tell_("load " + text);
        tt_source source = {};
        source.text = text.c_str();
        try {
            world_.load(source);
        } catch (const Error& error) {
            if (error.status() != TT_BAD_INPUT) throw;
            tell_(error.what());
            ++tally_.refusals;
            return false;
        }
        plot_ = next;
        saved_.clear();
        return true;
    }

    bool resize(int sheet) {
        Plot next = plot_;
        PlottedSheet& changed = next.sheets[sheet];
        const PlottedSheet& first = first_.sheets[sheet];
        for (int axis = 0; axis < 2; ++axis) {
            changed.size[axis] = max(first.size[axis] * dice_.scale(0.5, 1.5), 0.001);
            if (dice_.chance(0.3)) changed.grid[axis] = dice_.whole(3, 11);
        }
        if (changed.kind == Kind::strip) changed.size[1] = Plot::panel * dice_.whole(3, 8);
        const bool loaded = load(next);
        check(true);
        return loaded;
    }

    void change_timestep() {
        plot_.timestep = dice_.chance(0.3) ? 1.0 / 120 : dice_.scale(1e-6, 1);
        tell_("set timestep to " + json_of(plot_.timestep));
        world_.set_number("timestep", plot_.timestep);
    }

    void move_collider() {
        if (plot_.colliders.empty()) return;
        const int index = dice_.whole(0, static_cast<int>(plot_.colliders.size()) - 1);
        const Vec3d to = plot_.colliders[index].point + dice_.vector(plot_.reach);
        tell_("move collider " + std::to_string(index) + " to " + json_of(to));
        call(tt_collider_move, collider(index), to_c(to),
             dice_.chance(0.3) ? 0 : dice_.between(0, 0.3));
    }

    void go_back() {
        if (dice_.chance(0.2)) {
            tell_("reset");
            world_.reset();
            checker_.start_again();
            saved_.clear();
        } else if (saved_.empty()) {
            tell_("save");
            saved_ = world_.save();
        } else {
            tell_("restore");
            world_.restore(saved_);
        }
        check();
    }

    World& world_;
    const Plot first_;
    Plot plot_;
    Dice dice_;
    const std::function<void(const std::string&)>& tell_;
    Checker checker_;
    std::vector<Grab> hands_;
    std::vector<std::uint8_t> saved_;
    int tearing_ = -1;  // the sheet that tore in the last frame
    RunTally tally_;
};

}  // namespace

SoakBackend backend_for(int seed) {
    if (TATTER_GPU && seed % 250 == 0) return SoakBackend::gpu;
    if (seed % 50 == 7) return SoakBackend::threads;
    return seed % 8 == 3 ? SoakBackend::scalar : SoakBackend::cpu;
}

RunTally abuse(int seed, const std::function<void(const std::string&)>& tell) {
    Dice dice(seed);
    const Plot plot(dice);
    tell("create " + plot.text());
    World world = make_world(plot.text(), backend_for(seed));
    const auto lap = [&] {
        Abuser abuser(world, plot, dice, tell);
        const RunTally tally = abuser.play();
        abuser.tidy();
        return tally;
    };
    const RunTally tally = lap();
    if (seed % 40 != 1) return tally;
    // The first two laps take the world's buffers to their full size.
    lap();
    const long held = bytes_held();
    lap();
    if (const long growth = bytes_held() - held; growth > 0)
        throw Fault("the world grew by " + std::to_string(growth) +
                    " bytes in a repeat of the run");
    return tally;
}

}  // namespace tatter::test
