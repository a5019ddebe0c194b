// A scene in motion: the clock, the sheets and the hands on them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "scene/scene.hpp"
#include "sheet/snapshot.hpp"
#include "solve/backend.hpp"
#include "world/report.hpp"

namespace tatter {

class Actor;
class Sheet;

struct WorldOptions {
    BackendOptions solver;
    std::filesystem::path cache_folder;  // for settled drapes; empty is no cache
    // Told the share done while a drape settles. It may throw to give up.
    std::function<void(double)> on_settling;
};

// Or else it is cheap to run ahead: posed, or a strip.
bool needs_solver(const SheetSpec& sheet);

class World {
public:
    static constexpr int max_steps_per_update = 5;

    World(Scene scene, const WorldOptions& options);
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // Advances by one fixed step, and returns whether anything may have moved. Throws
    // std::runtime_error if no retry can complete it.
    bool step();
    // Advances by live time, dropping any backlog beyond five steps. Returns the steps taken.
    int update(double seconds);
    // Returns to the state at construction, exactly.
    void reset();

    const Scene& scene() const { return scene_; }
    std::int64_t steps() const { return steps_; }
    double time() const { return static_cast<double>(steps_) * scene_.timestep; }
    bool asleep() const;

    Actor& actor(int index);
    // These two are for a simulated sheet, and throw std::bad_cast for any other.
    Sheet& sheet(int index);
    const Surface& surface(int sheet);
    // These two show the sheets turned by Staging::turn. What a snapshot points to is valid until
    // the next step, reset or snapshot.
    Snapshot snapshot();
    // Where the material point at these sheet coordinates now is.
    Vec3d probe(int sheet, const Pair& at);
    Report report();

private:
    Scene scene_;
    std::vector<std::unique_ptr<Actor>> sheets_;
    std::vector<std::variant<Surface, PaperSurface>> turned_;
    std::int64_t steps_ = 0;
    double backlog_ = 0;  // s
    std::vector<double> step_ms_;
};

}  // namespace tatter
