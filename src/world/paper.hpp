// Paper: its outline, its creases and its tears.
#pragma once

#include "tear/cracks.hpp"
#include "tear/driving_force.hpp"
#include "tear/mask.hpp"
#include "world/crease_watch.hpp"
#include "world/substance.hpp"

namespace tatter {

class Paper final : public Substance {
public:
    // All of these must outlive it.
    Paper(const SheetSpec& spec, const Body& body, solve::Region& region);

    void restart() override;
    bool take_over(Substance& old, double now, solve::Motion& motion) override;
    void keep(Archive& archive) override;
    bool follow_script(double now) override;
    bool observe(const solve::SheetResult& result, const std::vector<int>& held) override;
    bool cut(const Pair& from, const Pair& to) override;
    void tell(std::vector<Event>& events) override;
    void describe(Surface& surface) override;
    void hash_mechanics(Hash& hash) const override;

    // Now, whatever its time. Returns whether it meets the sheet.
    bool score(const ScoreSpec& score);

    const tear::Cracks& cracks() const { return cracks_; }
    const tear::Mask& mask() const { return mask_; }
    int revision() const { return revision_; }  // changes whenever the cracks do
    Creases creases() { return region_.creases(); }
    // The latest that have been made, by the script or by a host.
    const std::vector<ScoreSpec>& scores() const { return scores_; }

private:
    tear::Cracks uncracked() const;
    void derive_cells();
    void write_cells();
    void mend_beside_cracks(const Paper& old, solve::Motion& motion) const;

    const SheetSpec& spec_;
    const Body& body_;
    solve::Region& region_;
    tear::Mask mask_;
    std::vector<char> outline_;  // 1 for each node on the edge of the uncut sheet
    tear::Cracks cracks_;
    ShellField field_;
    tear::Loading loading_;
    double scripted_until_ = 0;
    int revision_ = 0;
    std::vector<ScoreSpec> scores_;
    std::vector<Event> scored_;  // and not yet told
    CreaseWatch watch_;
    bool stepped_ = false;  // since the watch last looked
};

}  // namespace tatter
