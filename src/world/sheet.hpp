// One simulated sheet, with what holds it.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "sheet/piercing.hpp"
#include "world/hands.hpp"
#include "world/holds.hpp"
#include "world/parts.hpp"
#include "world/substance.hpp"

namespace tatter {

class Sheet {
public:
    static constexpr int most_grips = Hands::most;

    // All of these must outlive the sheet.
    Sheet(const Scene& scene, const SheetSpec& spec, const Body& body, solve::Region& region);

    // Closes a hand at `style.at`, and returns its slot. Nothing, if there is no material there or
    // all four hands are in use. Of the style only `at`, `lift` and `pinch` count.
    std::optional<int> grab(const GrabSpec& style, std::uint64_t owner = 0);
    // Aims a hand at an offset from where it closed.
    void drag(int slot, const Vec3d& offset) { hands_.drag(slot, offset); }
    void release(int slot);
    const Hands& hands() const { return hands_; }

    // A line that misses the sheet does nothing.
    void cut(const Pair& from, const Pair& to);
    // For paper; throws std::bad_cast for cloth.
    void score(const ScoreSpec& score);
    // Those since they were last cleared, without their sheet or their time.
    std::vector<Event>& events();

    const SheetSpec& spec() const { return spec_; }
    const Lattice& lattice() const { return body_.lattice; }
    const Links& links() const { return parts_.links(); }
    Substance& substance() { return *substance_; }
    // As the solver left it, before any deformers.
    const Surface& surface();
    std::vector<Vec3f> positions() { return region_.positions(); }
    std::vector<Vec3f> velocities() { return region_.velocities(); }
    const std::vector<float>& masses() const { return region_.masses(); }  // kg
    SheetReport report();
    std::uint64_t state_hash() { return region_.state_hash(); }

    // The rest is for its Simulation.

    // What has happened since it was last asked.
    struct News {
        bool disturbed = false;  // by a hand closing or opening, or a blade
        bool released = false;

        bool is_sound() const { return are_sound(disturbed, released); }
    };
    News take_news() { return std::exchange(news_, {}); }
    const News& news() const { return news_; }

    void restart(const std::vector<Vec3f>& positions);
    enum class Handover : std::uint8_t { refused, exact, strained };
    // Carries on from a sheet that may have had another size, grid or pins. It is strained if its
    // shape had to be stretched or resampled for that.
    Handover take_over(Sheet& old, double time, bool pins_glide);
    // After its Region has been kept.
    void keep(Archive& archive);
    PlacedCells placed_cells() { return {lattice().nodes, positions(), region_.colliding_cells()}; }
    void set_motion(const solve::Motion& motion);
    // Its pins then glide from where they are.
    void start_gliding(double time) { holds_.glide_from(positions(), time); }

    // For the step from this time. Returns whether a hand or a hold then drives it.
    bool follow_script(double time);
    void ask_pins(solve::Holding& holding, double end_time) const { holds_.ask(holding, end_time); }
    // Fills in `holding`. Nothing changes unless `accept` follows.
    void propose(solve::Holding& holding, double step, double end_time);
    // Returns whether some material gave way.
    bool accept(const solve::SheetResult& result, double step);

private:
    void relabel();
    solve::Motion motion_like(Sheet& old) const;

    const Scene& scene_;
    const SheetSpec& spec_;
    const Body& body_;
    solve::Region& region_;
    std::unique_ptr<Substance> substance_;
    Parts parts_;
    Holds holds_;
    Hands hands_;
    Hands proposed_hands_;
    News news_;
    std::vector<Event> events_;
    std::vector<int> held_;  // kept, so that a step need not allocate
    std::array<int, 2> breaks_ = {};
    Surface surface_;
    bool stale_ = true;
};

}  // namespace tatter
