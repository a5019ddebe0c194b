// What differs between two scenes, and so what must be done to go from one to the other.
#pragma once

#include <string>

#include "scene/json_text.hpp"
#include "scene/revisions.hpp"
#include "scene/scene.hpp"
#include "scene/value.hpp"
#include "world/change.hpp"

namespace tatter {

// Gives any scene as a `.tatter` file would, less its scripts. A key that is added to that format
// is then compared too, and is taken to call for a new world until it is listed as cheaper.
class Describer {
public:
    Describer() = default;
    Describer(const Describer&) = delete;
    Describer& operator=(const Describer&) = delete;

    // That format has no stage, so one is described by `full`, its file with every default.
    Json describe(Scene scene, const Json& full);

private:
    Scene scene_;
    schema::Key keys_;  // bound to that, and kept, as they take longer to make than to write
};

// Less what is printed on the sheets, which can be large and does not bear on their state.
Json without_content(Json description);

struct SceneChanges {
    bool any = false;
    Revisions revisions;  // to add
    Adjusted adjusted;
    bool rebuild = false;    // World::adjust will not do
    bool restacked = false;  // a sheet has other kinds of deformer, which may need a finer grid
    std::string misfit;      // the first key for which the state of one would not fit the other
};

SceneChanges changes_between(const Json& before, const Json& after);

}  // namespace tatter
