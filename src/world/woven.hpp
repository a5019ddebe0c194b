// Cloth: its yarns, and the cuts that a scene makes in them.
#pragma once

#include "world/substance.hpp"

namespace tatter {

class Woven final : public Substance {
public:
    // All of these must outlive it.
    Woven(const Scene& scene, const SheetSpec& spec, const Body& body, solve::Region& region);

    void restart() override;
    bool take_over(Substance& old, double now, solve::Motion& motion) override;
    void keep(Archive& archive) override;
    bool follow_script(double now) override;
    bool observe(const solve::SheetResult& result, const std::vector<int>& held) override;
    bool cut(const Pair& from, const Pair& to) override;
    void describe(Surface& surface) override;
    void hash_mechanics(Hash& hash) const override;

private:
    bool sever(std::span<const Severing> severings);
    void describe_yarns(Surface& surface) const;

    const Scene& scene_;
    const SheetSpec& spec_;
    const Lattice& lattice_;
    solve::Region& region_;
    YarnField yarns_;
    std::vector<Severing> severings_;
    std::size_t severed_ = 0;  // how many of those are done
    bool damaged_ = false;
    bool crossings_stale_ = true;
};

}  // namespace tatter
