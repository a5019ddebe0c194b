// The banners near the walker, on the solver. One is taken over at rest, and so with no offset, and
// handed back by fading its offsets out.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "math/archive.hpp"
#include "stage/hung_banner.hpp"
#include "stage/view.hpp"

namespace tatter::stage {

struct Passer {
    Vec3d position;  // on the ground
    Vec3d velocity;
    bool solid = true;
};

class Stirring {
public:
    // One of the solver's banners.
    struct Turn {
        int banner = -1;  // none
        bool leaving = false;
        double left = 1;  // share of the time for leaving
        double calm = 0;  // s since the walker last moved
        bool moving = true;
        std::array<Vec3d, 2> wake;  // m/s at its edges, in the world
        Vec3d body;                 // where the collider is, in the banner's axes

        bool is_sound() const { return are_sound(leaving, left, calm, moving, wake, body); }
    };

    // The banners must outlive it.
    Stirring(const StirSpec& spec, double figure_height, const MaterialSpec& material,
             std::span<const BannerPlace> banners, Backend backend);

    void step(const Passer& passer, double seconds);
    bool still() const;
    std::vector<Stir> stirs();

    void reset();
    // From one whose banners were as many, and of the same sizes.
    void take_over(Stirring& old);
    void keep(Archive& archive);

private:
    void enlist(const Passer& passer);
    void take(std::size_t slot, int banner, const Passer& passer);
    void advance(std::size_t slot, const Passer& passer, double seconds);
    Vec3d body_beside(const BannerPlace& place, const Passer& passer) const;
    void hang(std::size_t slot);

    StirSpec spec_;
    double height_;
    MaterialSpec material_;
    std::span<const BannerPlace> banners_;
    Backend backend_;
    std::vector<Turn> turns_;
    std::vector<std::unique_ptr<HungBanner>> solvers_;  // by turn
};

}  // namespace tatter::stage
