// Paper: its outline, its creases and its tears.
#pragma once

#include "tear/cracks.hpp"
#include "tear/mask.hpp"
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
    void describe(Surface& surface) override;
    void hash_mechanics(Hash& hash) const override;

    const tear::Cracks& cracks() const { return cracks_; }
    const tear::Mask& mask() const { return mask_; }
    int revision() const { return revision_; }  // changes whenever the cracks do
    Creases creases() { return region_.creases(); }
    // The scores before this time have been made.
    double scripted_until() const { return scripted_until_; }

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
    double scripted_until_ = 0;
    int revision_ = 0;
};

}  // namespace tatter
