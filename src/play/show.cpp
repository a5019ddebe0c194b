#include "play/show.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "play/changes.hpp"
#include "play/director.hpp"
#include "play/pointers.hpp"
#include "scene/consistency.hpp"
#include "scene/keyed.hpp"
#include "scene/keyframes.hpp"
#include "scene/quality.hpp"
#include "world/capacity.hpp"
#include "world/pace.hpp"
#include "world/simulated.hpp"

namespace tatter {
namespace {

bool needs_finer_grid(const Scene& now, const Scene& next) {
    return !std::ranges::equal(now.sheets, next.sheets, [](const auto& has, const auto& wants) {
        if (!has.is_paper() || !is_simulated(has) || !has.grid) return true;
        const std::array<int, 2> needed = simulated_grid(wants);
        return needed[0] <= (*has.grid)[0] && needed[1] <= (*has.grid)[1];
    });
}

// The pictures may have been edited, under the same names.
bool same_maps(const Scene& a, const Scene& b) {
    const auto same = [](const auto& one, const auto& other) {
        return one == other || (one && other && one->levels == other->levels);
    };
    return std::ranges::equal(a.sheets, b.sheets, [&](const auto& one, const auto& other) {
        return same(one.wear.map, other.wear.map) && same(one.mask.map, other.mask.map);
    });
}

void lay_over(Director& director, const Pointers& pointers) {
    Overlay overlay = pointers.overlay(director.file());
    director.set_layer(std::move(overlay.settings), std::move(overlay.touch));
}

Director director_of(SceneFile file, const Pointers& pointers) {
    Director director(std::move(file));
    lay_over(director, pointers);
    return director;
}

// A path in it need not be UTF-8.
Bytes bytes_of(const Json& description) {
    const std::string text = description.dump(-1, ' ', false, Json::error_handler_t::replace);
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

}  // namespace

struct Show::State {
    State(Show& show, SceneFile file, const WorldOptions& options)
        : capacity(real_time_nodes(options.solver)),
          pointers(show),
          director(director_of(std::move(file), pointers)),
          world(compose(director), options),
          description(describe(director)) {}

    Scene compose(Director& of) const {
        Scene scene = of.compose();
        fit_quality(scene, capacity);
        return scene;
    }

    Json describe(Director& of) {
        Scene scene = compose(of);
        return describer.describe(std::move(scene), of.composed());
    }

    // If the world refuses the scene, nothing has changed.
    void present(Director& from, Change change) {
        Scene scene = compose(from);
        Json described = describer.describe(scene, from.composed());
        SceneChanges changes = changes_between(description, described);
        if (!changes.rebuild && !same_maps(world.scene(), scene)) {
            changes.any = changes.rebuild = true;
            changes.revisions.cast = 1;
        }
        if (changes.rebuild || (changes.restacked && needs_finer_grid(world.scene(), scene))) {
            world.change(std::move(scene), change);
        } else {
            world.adjust(std::move(scene), changes.adjusted);
        }
        description = std::move(described);
        changed |= changes.any;
        revisions.camera += changes.revisions.camera;
        revisions.look += changes.revisions.look;
        revisions.artwork += changes.revisions.artwork;
        revisions.cast += changes.revisions.cast;
    }

    void hand_over_to(Director next, Change change) {
        if (next.stale()) present(next, change);
        director = std::move(next);
    }

    void change_file(SceneFile file) {
        Director next = director;
        next.set_file(std::move(file));
        lay_over(next, pointers);
        hand_over_to(std::move(next), Change::sudden);
        pointers.follow_file();
    }

    // So that a clip has one mesh throughout.
    void make_room() {
        constexpr std::size_t most_moments = 64;
        for (const std::vector<std::string>& settings : settings_of_states(director.file()))
            world.make_room_for(with_settings(lightened(director.file()), settings).scene);
        const auto& keyframes = director.file().scene.keyframes;
        if (!keyframes) return;
        const std::vector<Keyframe>& all = keyframes->written;
        for (std::size_t i = 0; i < all.size(); i += 1 + (all.size() / most_moments))
            world.make_room_for(keyed_at(director.file(), all[i].time).scene);
    }

    std::int64_t capacity;  // nodes, for a quality of `auto`
    Pointers pointers;
    Director director;
    World world;
    Describer describer;
    Json description;  // of the scene that the world was last given
    Revisions revisions;
    bool changed = false;  // since the last step
    double backlog = 0;    // s
};

Show::Show(SceneFile file, const WorldOptions& options)
    : state_(std::make_unique<State>(*this, std::move(file), options)) {
    state_->make_room();
    state_->pointers.follow_file();
}

Show::~Show() = default;

bool Show::step() {
    State& s = *state_;
    const double now = s.world.time();
    const Pace pace = pace_at(file().scene, now);
    const double step = step_length(pace.timestep, pace.time_scale);
    s.director.set_cue({now + step, now});
    if (s.pointers.before_step(step)) lay_over(s.director, s.pointers);
    if (s.director.stale()) s.present(s.director, Change::gradual);
    const bool moved = s.world.step();
    return std::exchange(s.changed, false) || moved;
}

int Show::update(double seconds) {
    const int steps = steps_due(scene(), seconds, state_->backlog);
    for (int k = 0; k < steps; ++k) step();
    return steps;
}

void Show::reset() {
    Director next = state_->director;
    Pointers unused(*this);
    next.set_cue({});
    lay_over(next, unused);
    state_->hand_over_to(std::move(next), Change::sudden);
    state_->world.reset();
    state_->pointers = std::move(unused);
    state_->pointers.follow_file();
    state_->backlog = 0;
}

bool Show::asleep() const {
    return !state_->changed && state_->director.finished() && state_->pointers.at_rest() &&
           state_->world.asleep();
}

void Show::set(std::span<const std::string> settings) {
    state_->change_file(state_->director.file_with(settings));
}

void Show::load(SceneFile file) {
    state_->change_file(std::move(file));
    ++state_->revisions.artwork;  // pictures and fonts may have been edited too
}

ShowState Show::state(Archive::Depth depth) {
    Archive show(depth);
    Archive world(depth);
    show.keep(state_->director, state_->pointers);
    world.keep(state_->world);
    return {depth, bytes_of(without_content(state_->description)), show.take(), world.take()};
}

void Show::enter(const ShowState& state) {
    State& s = *state_;
    Archive show(state.show, state.depth);
    Director next = s.director;
    Pointers saved_pointers(*this);
    show.keep(next, saved_pointers);
    lay_over(next, saved_pointers);
    const Json saved =
        parse_json({reinterpret_cast<const char*>(state.scene.data()), state.scene.size()});
    if (const std::string key = changes_between(saved, s.describe(next)).misfit; !key.empty())
        throw InputError("was made from another scene: they differ in " + key);
    s.present(next, Change::gradual);
    s.director = std::move(next);
    Archive world(state.world, state.depth);
    world.keep(s.world);
    world.check_all_read();
    show.check_all_read();
    try {
        saved_pointers.follow_file();
    } catch (const InputError&) {
        throw Archive::Misfit();  // the world has changed, so restore must put it back
    }
    s.pointers = std::move(saved_pointers);
    s.changed = false;
    s.backlog = 0;
}

Bytes Show::save() {
    ShowState now = state(Archive::Depth::whole);
    Archive archive;
    keep_packed(archive, now);
    return seal(checkpoint_kind, archive.take());
}

void Show::restore(std::span<const std::byte> bytes) {
    Archive archive(unseal(checkpoint_kind, bytes));
    const ShowState before = state(Archive::Depth::whole);
    try {
        ShowState saved;
        keep_packed(archive, saved);
        Archive::check(saved.depth == Archive::Depth::whole);
        enter(saved);
    } catch (const Archive::Misfit& error) {
        Pointers recorded = std::move(state_->pointers);
        enter(before);
        state_->pointers = std::move(recorded);
        throw InputError(error.what());
    }
}

const SceneFile& Show::file() const {
    return state_->director.file();
}

const Scene& Show::scene() const {
    return state_->world.scene();
}

const Revisions& Show::revisions() const {
    return state_->revisions;
}

World& Show::world() {
    return state_->world;
}

Pointers& Show::pointers() {
    return state_->pointers;
}

std::vector<Event> Show::take_events() {
    return state_->world.take_events();
}

}  // namespace tatter
