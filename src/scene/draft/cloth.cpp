// Every yarn is denim's warp, spun thicker or thinner. docs/weaves.md gives the scaling.
#include "scene/draft/cloth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "scene/limits.hpp"

namespace tatter {
namespace {

constexpr double warp_density = 84e-6;  // kg/m of denim's warp

struct Sett {
    double spacing = usual_spacing;  // m
    double width = usual_spacing;    // m
    std::vector<double> sizes;
};

template <class Item>
std::vector<Item> one_repeat(std::vector<Item> items) {
    std::size_t period = 1;
    const auto repeats = [&] {
        return items.size() % period == 0 &&
               std::equal(items.begin() + static_cast<std::ptrdiff_t>(period), items.end(),
                          items.begin());
    };
    while (period < items.size() && !repeats()) ++period;
    items.resize(std::min(period, items.size()));
    return items;
}

// The usual width is the root mean square, so that it has the threads' mean mass and strength.
Sett sett_of(const DraftThreads& threads) {
    const auto count = static_cast<double>(threads.spacings.size());
    Sett sett;
    sett.spacing =
        tidy(std::accumulate(threads.spacings.begin(), threads.spacings.end(), 0.0) / count);
    std::vector<double> widths = threads.thicknesses;
    for (double& width : widths) width = std::clamp(width, sett.spacing / 100, sett.spacing * 100);
    const double usual =
        std::sqrt(std::inner_product(widths.begin(), widths.end(), widths.begin(), 0.0) / count);
    // Yarns wider than twice their spacing cannot be beaten in, and very open cloth falls apart.
    sett.width = tidy(
        std::clamp(usual, std::max(sett.spacing / 5, limits::least_spacing), 2 * sett.spacing));
    for (const double width : widths)
        sett.sizes.push_back(tidy(std::clamp(width / usual, 0.1, 10.0)));
    sett.sizes = one_repeat(sett.sizes);
    if (sett.sizes.size() == 1) sett.sizes.clear();
    return sett;
}

bool warp_faced(const std::vector<std::string>& drawdown) {
    std::size_t raised = 0;
    for (const std::string& row : drawdown) raised += std::ranges::count(row, '1');
    return 4 * raised >= 3 * drawdown.size() * drawdown.front().size();
}

// `yarn` keeps what depends on the family's place in the cloth: its crimp, and how it wears.
void spin(const Sett& sett, const YarnSpec& model, YarnSpec& yarn) {
    const double scale = sett.width / model.width;
    yarn.spacing = sett.spacing;
    yarn.width = sett.width;
    for (const auto length : {&YarnSpec::height, &YarnSpec::opening})
        yarn.*length = tidy(model.*length * scale);
    for (const auto force :
         {&YarnSpec::initial_stiffness, &YarnSpec::straight_stiffness,
          &YarnSpec::compression_stiffness, &YarnSpec::viscosity, &YarnSpec::strength})
        yarn.*force = tidy(model.*force * square(scale));
}

void set_yarns(const Sett& warp, const Sett& weft, MaterialSpec& material) {
    const MaterialSpec denim;
    spin(warp, denim.warp, material.warp);
    spin(weft, denim.warp, material.weft);
    const auto scale = [&](const Sett& sett) { return sett.width / denim.warp.width; };
    // Loose fibres would bend as the square of the diameter, and a solid rod as its fourth power.
    const auto rigidity = [&](const Sett& sett) {
        return tidy(denim.bending[1] * std::pow(scale(sett), 3) * denim.warp.spacing /
                    sett.spacing);
    };
    const auto mass = [&](const Sett& sett) {
        return warp_density * square(scale(sett)) / sett.spacing;
    };
    material.bending = {rigidity(weft), rigidity(warp)};
    material.areal_density = tidy(mass(warp) + mass(weft));
    material.thickness = tidy(denim.thickness * (material.warp.height + material.weft.height) /
                              (denim.warp.height + denim.weft.height));
    // Crossings press with denim's stress, and resist shear with that force on an arm of one yarn.
    const double area = scale(warp) * scale(weft);
    material.crossing_force = tidy(denim.crossing_force * area);
    material.shear = tidy(denim.shear * std::pow(area, 1.5) * denim.warp.spacing *
                          denim.weft.spacing / (warp.spacing * weft.spacing));
    material.shear_lock = locking_angle(material.warp, material.weft);
}

}  // namespace

double tidy(double value) {
    const double scale = std::pow(10.0, 3 - std::floor(std::log10(value)));
    return std::round(value * scale) / scale;
}

// Yarns jam where the cosine of the shear is their width over their spacing.
double locking_angle(const YarnSpec& warp, const YarnSpec& weft) {
    constexpr double degree = std::numbers::pi / 180;
    const double cover =
        std::min(1.0, std::max(warp.width / warp.spacing, weft.width / weft.spacing));
    return tidy(std::acos(cover * std::cos(MaterialSpec().shear_lock * degree)) / degree);
}

void weave_draft(const Draft& draft, MaterialSpec& material) {
    material.weave = draft.drawdown;
    material.first_corner = "top-right";
    material.warp_threads = {one_repeat(draft.warp.colors), {}};
    material.weft_threads = {one_repeat(draft.weft.colors), {}};
    const bool warp_sized = !draft.warp.spacings.empty();
    const bool weft_sized = !draft.weft.spacings.empty();
    if (!warp_sized && !weft_sized) {
        if (!warp_faced(draft.drawdown)) set_yarns({}, {}, material);
        return;
    }
    const Sett warp = sett_of(warp_sized ? draft.warp : draft.weft);
    const Sett weft = sett_of(weft_sized ? draft.weft : draft.warp);
    set_yarns(warp, weft, material);
    if (warp_sized) material.warp_threads.sizes = warp.sizes;
    if (weft_sized) material.weft_threads.sizes = weft.sizes;
}

}  // namespace tatter
