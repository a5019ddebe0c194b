// A scene in motion: the clock, the sheets and the hands on them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "scene/scene.hpp"
#include "sheet/picking.hpp"
#include "sheet/snapshot.hpp"
#include "world/change.hpp"
#include "world/event_queue.hpp"
#include "world/options.hpp"
#include "world/report.hpp"
#include "world/timings.hpp"

namespace tatter {

namespace stage {
class Stage;
}

class Actor;
class Archive;
class Field;
class Sheet;
class Steering;
struct Cast;

class World {
public:
    World(Scene scene, const WorldOptions& options);
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // Advances by one step of step_length, and returns whether anything may have moved. Throws
    // std::runtime_error if no retry can complete it.
    bool step();
    // Advances by live time, dropping any backlog beyond five steps. Returns the steps taken.
    int update(double seconds);
    // Returns to the state at construction, exactly.
    void reset();

    // Carries on in another scene, whose sheets take over from those at the same index: they keep
    // their drape, velocity, creases, tears and hands through any change of size, grid, material,
    // pins or deformers. Cloth with broken yarns starts again if its number of yarns changes. If
    // the scene is refused, the world is as it was; a reset returns to the new scene's start.
    // Posed sheets keep their creases, and strips their piles.
    void change(Scene scene, Change change = Change::sudden);
    // The same, cheaply enough for every step, for a scene with the same kinds of sheet, the same
    // number of colliders, and the same mechanics in all that is simulated.
    void adjust(Scene scene, const Adjusted& adjusted);
    // Gives posed sheets a grid that will also do for their shapes in this scene.
    void make_room_for(const Scene& later);
    // Its whole state. Loading needs a scene of the same mechanics, and may throw part of the way.
    void keep(Archive& archive);

    // Simulated paper has been given its grid.
    const Scene& scene() const;
    std::int64_t steps() const { return steps_; }
    double time() const { return epoch_ + (static_cast<double>(steps_ - epoch_steps_) * step_); }
    bool asleep() const;

    // Null if the scene has none. Each lasts through changes of scene that have one.
    Field* field() { return field_.get(); }
    stage::Stage* stage() { return stage_.get(); }
    Actor& actor(int index);
    // These three are for a simulated sheet, and throw std::bad_cast for any other.
    Sheet& sheet(int index);
    const Surface& surface(int sheet);
    // Where a pointer's ray first meets the material as it is drawn.
    std::optional<RayHit> pick(int sheet, const Vec3d& origin, const Vec3d& direction);
    // These three show the sheets turned by Staging::turn. What the first two point to is valid
    // until the next step, reset or call of either.
    Snapshot snapshot();
    SheetView view(int sheet);
    // Where the material point at these sheet coordinates now is.
    Vec3d probe(int sheet, const Pair& at);
    // A direction as it is shown, as it was before that turn.
    Vec3d unturned(const Vec3d& direction) const;
    Report report();
    // The settled drapes that it starts from, for WorldOptions::drapes.
    std::string drapes();

    // It lasts through changes of scene, and until a reset.
    Steering& steering();

    EventQueue& events() { return events_; }
    // Since the last call or reset.
    std::vector<Event> take_events() { return events_.take(); }

private:
    void follow_field();
    void follow_stage();
    void note_sleepers();
    void tell_events();

    WorldOptions options_;
    std::unique_ptr<Cast> cast_;
    std::unique_ptr<Field> field_;
    std::unique_ptr<stage::Stage> stage_;
    std::vector<std::variant<Surface, PaperSurface>> turned_;
    std::int64_t steps_ = 0;
    double step_ = 0;   // s
    double epoch_ = 0;  // s at which that last changed, and the steps until then
    std::int64_t epoch_steps_ = 0;
    double backlog_ = 0;  // s
    Timings step_ms_;
    std::vector<char> slept_;  // by sheet, as events have last told it
    EventQueue events_;
};

}  // namespace tatter
