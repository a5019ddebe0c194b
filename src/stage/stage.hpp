// A stage in motion: its walker, its camera, and the banners that stir.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "solve/backend.hpp"
#include "stage/view.hpp"
#include "stage/walker.hpp"

namespace tatter {

class Archive;
class Field;

namespace stage {

class Stirring;

class Stage {
public:
    // `field` is the scene's, and is not kept. Stirred banners are too small for threads or a GPU,
    // so any back end but `scalar` means one thread of `cpu`.
    Stage(const Scene& scene, Field& field, Backend backend);
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    // Returns whether anything may have moved.
    bool step(double seconds);
    void reset();
    bool asleep() const;
    // Carries on in another stage, at the same share of its walk. It is cheap enough for every
    // frame while the banners hang where they did.
    void change(const Scene& scene, Field& field);
    // If so, that scene's field is the one that it has, and need not be laid out again.
    bool has_banners_of(const Scene& scene) const {
        return scene.stage && scene.stage->banners == spec_->banners;
    }
    void keep(Archive& archive);

    double progress() const { return walker_.progress(path_); }
    // Not while the host sets `progress`. The calls below then do nothing, and otherwise take
    // effect over the steps that follow.
    bool is_steerable() const { return !spec_->progress && spec_->motion.steerable; }
    void walk_by(double metres);
    // Until the camera has this sheet of the field well in view. Throws std::out_of_range.
    void walk_to(int banner);
    // To the next pair of banners, or with -1 to the last.
    void walk_to_next(int direction);
    // To a share of the walk.
    void seek(double progress);
    // For a held key: 1 is onward, -1 back, and 0 lets go.
    void set_pace(double pace);

    // Valid until the stage next changes.
    const StageView& view();
    std::uint64_t state_hash();

private:
    void hang(Field& field);
    double stop_for(const BannerPlace& banner) const;

    Backend backend_;
    std::shared_ptr<const StageSpec> spec_;
    GroundPath path_;
    Walker walker_;
    std::vector<BannerPlace> banners_;
    std::unique_ptr<Stirring> stirring_;
    StageView view_;
};

}  // namespace stage
}  // namespace tatter
