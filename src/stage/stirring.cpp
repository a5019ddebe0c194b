#include "stage/stirring.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tatter::stage {
namespace {

constexpr double girth = 0.14;        // the body's radius, in heights
constexpr double fastest_stir = 3;    // m/s; a walker that is scrubbed faster stirs no harder
constexpr double wake_share = 0.6;    // of the walker's speed, on its own line
constexpr double wake_seconds = 0.7;  // in which the air takes up a speed, or loses it
constexpr double near = 2;            // in reaches: within this, a banner is simulated
constexpr double trail = 4;           // m farther, up to which it stays so
constexpr double leaving_seconds = 1.5;
constexpr double patience = 12;  // s for which banners swing on beside a walker that stands
constexpr double clearance = 1;  // m from a banner, where a body surely does not touch it

Vec3d no_faster_than(const Vec3d& vector, double most) {
    return vector * (most / max(length(vector), most));
}

// From a point on the ground to the line under a banner.
double gap_to(const BannerPlace& place, const Vec3d& point) {
    const Vec3d local = Vec3d{point.x - place.centre.x, 0, point.z - place.centre.z} * place.turn;
    return std::hypot(positive_part(abs(local.x) - (place.size[0] / 2)), local.z);
}

// Potential flow round a moving cylinder: ahead of it the air is pushed, and beside it drawn back.
Vec3d displaced_air(const Vec3d& offset, const Vec3d& velocity, double radius) {
    const Vec3d outward = normalized(offset);
    return ((outward * (2 * dot(velocity, outward))) - velocity) *
           (square(radius) / max(dot(offset, offset), square(radius)));
}

}  // namespace

Stirring::Stirring(const StirSpec& spec, double figure_height, const MaterialSpec& material,
                   std::span<const BannerPlace> banners, Backend backend)
    : spec_(spec),
      height_(figure_height),
      material_(material),
      banners_(banners),
      backend_(backend),
      turns_(spec.enabled ? spec.banners : 0),
      solvers_(turns_.size()) {}

void Stirring::hang(std::size_t slot) {
    laws::Obstacle body;
    body.half.y = static_cast<float>((0.5 - girth) * height_);
    body.radius = static_cast<float>(girth * height_);
    body.friction = 0.1f;
    solvers_[slot] =
        std::make_unique<HungBanner>(material_, banners_[turns_[slot].banner].size, body, backend_);
}

// A walker that is not seen touches nothing: its body keeps under the ground.
Vec3d Stirring::body_beside(const BannerPlace& place, const Passer& passer) const {
    const double level = passer.solid ? height_ / 2 : -(height_ + place.size[1]);
    return (passer.position + Vec3d{0, level, 0} - place.centre) * place.turn;
}

void Stirring::take(std::size_t slot, int banner, const Passer& passer) {
    Turn& turn = turns_[slot] = {};
    turn.banner = banner;
    turn.body = body_beside(banners_[banner], passer);
    if (gap_to(banners_[banner], passer.position) < clearance)
        turn.body.z = std::copysign(clearance, turn.body.z);
    hang(slot);
}

// The nearest banner that waits gets a free solver. If there is none, the farthest makes way.
void Stirring::enlist(const Passer& passer) {
    const auto gap = [&](int banner) { return gap_to(banners_[banner], passer.position); };
    int waiting = -1;
    double least = near * spec_.reach;
    for (int banner = 0; banner < std::ssize(banners_); ++banner) {
        if (gap(banner) >= least || std::ranges::count(turns_, banner, &Turn::banner) > 0) continue;
        waiting = banner;
        least = gap(banner);
    }
    if (waiting < 0) return;
    const auto free = std::ranges::find(turns_, -1, &Turn::banner);
    if (free != turns_.end()) {
        take(free - turns_.begin(), waiting, passer);
        return;
    }
    const auto farthest =
        std::ranges::max_element(turns_, {}, [&](const Turn& turn) { return gap(turn.banner); });
    if (farthest != turns_.end() && gap(farthest->banner) > least) farthest->leaving = true;
}

void Stirring::advance(std::size_t slot, const Passer& passer, double seconds) {
    Turn& turn = turns_[slot];
    const BannerPlace& place = banners_[turn.banner];
    const Vec3d velocity = no_faster_than(passer.velocity, fastest_stir) * spec_.air;
    Draught draught;
    draught.depth = 1.3 * height_;
    for (const int edge : {0, 1}) {
        Vec3d offset =
            place.point((edge - 0.5) * place.size[0], -place.size[1] / 2) - passer.position;
        const double above = std::exchange(offset.y, 0);
        const double felt = std::exp(-square(positive_part(above) / draught.depth));
        const Vec3d dragged =
            velocity * (wake_share * std::exp(-dot(offset, offset) / square(spec_.reach)));
        turn.wake[edge] += (dragged - turn.wake[edge]) * (1 - std::exp(-seconds / wake_seconds));
        draught.at_edges[edge] =
            ((turn.wake[edge] + displaced_air(offset, velocity, girth * height_)) * felt) *
            place.turn;
    }
    // The collider follows at a speed that the solver can bear, wherever the walker jumps.
    const Vec3d move =
        no_faster_than(body_beside(place, passer) - turn.body, fastest_stir * seconds);
    turn.calm = length(passer.velocity) > 0 || length(move) > 1e-6 ? 0 : turn.calm + seconds;
    if (turn.moving || turn.calm < patience)
        turn.moving = solvers_[slot]->step(seconds, draught, {turn.body, move});
    turn.body += move;

    const double gap = gap_to(place, passer.position);
    const bool touching = passer.solid && gap < clearance / 2;
    turn.leaving |= gap > (near * spec_.reach) + trail || (turn.calm >= patience && !touching);
    // One that rests against the body stays as it is.
    if (turn.calm >= 2 * patience) turn.moving = false;
    if (turn.leaving) turn.left -= seconds / leaving_seconds;
    if (turn.left <= 0) turn = {};
}

void Stirring::step(const Passer& passer, double seconds) {
    if (length(passer.velocity) > 0) enlist(passer);
    for (std::size_t slot = 0; slot < turns_.size(); ++slot) {
        if (turns_[slot].banner >= 0) advance(slot, passer, seconds);
    }
}

bool Stirring::still() const {
    return std::ranges::all_of(turns_, [](const Turn& turn) {
        return turn.banner < 0 || (!turn.moving && !turn.leaving && turn.calm >= patience);
    });
}

std::vector<Stir> Stirring::stirs() {
    std::vector<Stir> stirs;
    for (std::size_t slot = 0; slot < turns_.size(); ++slot) {
        const Turn& turn = turns_[slot];
        if (turn.banner < 0) continue;
        Stir& stir = stirs.emplace_back();
        stir.banner = turn.banner;
        const Mat3d shown = banners_[turn.banner].turn * smoothstep(0.0, 1.0, turn.left);
        const std::vector<Vec3f> positions = solvers_[slot]->positions();
        for (std::size_t node = 0; node < positions.size(); ++node) {
            stir.offsets[node] = vec_cast<float>(
                shown * vec_cast<double>(positions[node] - solvers_[slot]->rest()[node]));
        }
    }
    return stirs;
}

void Stirring::reset() {
    std::ranges::fill(turns_, Turn{});
}

void Stirring::take_over(Stirring& old) {
    for (std::size_t slot = 0; slot < min(turns_.size(), old.turns_.size()); ++slot) {
        turns_[slot] = old.turns_[slot];
        if (turns_[slot].banner < 0) continue;
        hang(slot);
        solvers_[slot]->resume(old.solvers_[slot]->motion());
    }
}

void Stirring::keep(Archive& archive) {
    archive.keep_sized(turns_);
    for (std::size_t slot = 0; slot < turns_.size(); ++slot) {
        if (turns_[slot].banner < 0) continue;
        Archive::check(turns_[slot].banner < std::ssize(banners_));
        if (archive.loading()) hang(slot);
        archive.keep(*solvers_[slot]);
    }
}

}  // namespace tatter::stage
