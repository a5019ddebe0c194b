#include "play/show.hpp"

#include <cmath>
#include <utility>

namespace tatter {

struct Show::State {
    State(SceneFile given, const WorldOptions& options)
        : file(std::move(given)), world(file.scene, options) {}

    SceneFile file;
    World world;
    Revisions revisions;
    double backlog = 0;  // s
};

Show::Show(SceneFile file, const WorldOptions& options)
    : state_(std::make_unique<State>(std::move(file), options)) {}

Show::~Show() = default;

bool Show::step() {
    return state_->world.step();
}

int Show::update(double seconds) {
    double& backlog = state_->backlog;
    if (seconds > 0) backlog += seconds * scene().time_scale;
    int steps = 0;
    for (; backlog >= scene().timestep * (1 - 1e-6); ++steps) {
        if (steps == World::max_steps_per_update) {
            backlog = 0;
            break;
        }
        backlog -= scene().timestep;
        step();
    }
    return steps;
}

void Show::reset() {
    state_->world.reset();
    state_->backlog = 0;
}

bool Show::asleep() const {
    return state_->world.asleep();
}

void Show::set(std::span<const std::string> settings) {
    load(with_settings(state_->file, settings));
}

void Show::load(SceneFile file) {
    state_->world.change(file.scene);
    state_->file = std::move(file);
    Revisions& revisions = state_->revisions;
    revisions = {revisions.camera + 1, revisions.look + 1, revisions.artwork + 1,
                 revisions.cast + 1};
}

const SceneFile& Show::file() const {
    return state_->file;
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

std::vector<Event> Show::take_events() {
    return state_->world.take_events();
}

}  // namespace tatter
