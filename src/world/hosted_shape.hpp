// Deformers, behaviors and remembered creases, run over what the solver wrote.
#pragma once

#include <functional>
#include <span>

#include "sheet/frames.hpp"
#include "world/shaping.hpp"

namespace tatter {

class HostedShape {
public:
    // The simulated sheet at any sheet coordinates, even beyond its edges.
    using Sampler = std::function<Frame(const Pair&)>;

    // The spec must outlive it.
    explicit HostedShape(const SheetSpec& spec) : spec_(&spec), player_(player_for(spec)) {}

    void advance_to(double time) { player_.advance_to(time); }
    void reset() { player_ = player_for(*spec_); }
    // With its spec as it now is. `old` may be itself.
    void take_over(const HostedShape& old, double time) {
        player_ = player_after(old.player_, *spec_, time);
    }
    void keep(Archive& archive) { player_.keep(archive); }
    bool is_still() const { return player_.is_still(); }
    bool does_nothing() const;
    std::vector<ShadedCrease> creases() const {
        return shaded_creases(*spec_, player_.moment().marks);
    }

    // Each of `frames` is the simulated sheet at the same index of `places`. Folds that are placed
    // in the material come first: they fold the flat sheet, which is then laid along the simulated
    // one. The rest act in space, along the axes that the sheet started with.
    void apply(std::span<const Pair> places, std::span<Frame> frames, const Sampler& sample) const;

private:
    const SheetSpec* spec_;
    shape::Player player_;
};

}  // namespace tatter
