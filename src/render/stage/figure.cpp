#include "render/stage/figure.hpp"

#include "render/stage/colors.hpp"

namespace tatter::render::hall {
namespace {

using stage::Skeleton;

constexpr int limb_sides = 12;

Vec3d between(const Vec3d& a, const Vec3d& b, double share) {
    return a + ((b - a) * share);
}

// From the hem to the neck. Its skirt goes round both legs, wherever they are.
void add_coat(Solids& solids, const Skeleton& body, const Coating& coating) {
    const double h = body.height;
    const auto& [left, right] = body.legs;
    const Vec3d hips = normalized(right.hip - left.hip);
    const Vec3d shoulders = normalized(body.arms[1].shoulder - body.arms[0].shoulder);
    std::vector<Ring> rings;
    for (const double down : {1.0, 0.66, 0.33}) {
        const Vec3d one = between(left.hip, left.knee, down);
        const Vec3d other = between(right.hip, right.knee, down);
        const double apart = dot(one - other, body.ahead);
        Vec3d centre = between(one, other, 0.5) - (body.ahead * (0.022 * h * down));
        centre.y = body.pelvis.y - (0.25 * h * down);
        // The hem swings aside, and lifts over the leading knee.
        rings.push_back({centre + (hips * (0.05 * apart * down)),
                         (hips * ((0.096 + (0.022 * down)) * h)) - (up * (0.06 * apart * down)),
                         body.ahead * std::hypot((0.068 + (0.014 * down)) * h, 0.7 * apart)});
    }
    struct Section {
        double level;  // from the pelvis to the neck
        double width;  // half, in heights
        double depth;
    };
    for (const auto& [level, width, depth] : {Section{0, 0.093, 0.066},
                                              {0.2, 0.088, 0.062},
                                              {0.38, 0.085, 0.059},
                                              {0.6, 0.09, 0.063},
                                              {0.8, 0.099, 0.063},
                                              {0.94, 0.106, 0.054},
                                              {1.03, 0.09, 0.046},
                                              {1.1, 0.055, 0.039},
                                              {1.16, 0.037, 0.035},
                                              {1.22, 0.038, 0.038},
                                              {1.23, 0.026, 0.027},
                                              {1.35, 0.026, 0.027}}) {
        const Vec3d across = normalized(between(hips, shoulders, min(level, 1.0)));
        rings.push_back({between(body.pelvis, body.neck, level), across * (width * h),
                         cross(up, across) * (depth * h)});
    }
    solids.loft(rings, 2 * limb_sides, coating);
}

void add_head(Solids& solids, const Skeleton& body, const Coating& coating) {
    constexpr int slices = 10;
    const double h = body.height;
    std::vector<Ring> rings;
    for (int i = 0; i <= slices; ++i) {
        const double latitude = 3.1 * ((static_cast<double>(i) / slices) - 0.5);
        const double rise = std::sin(latitude);
        // It narrows to a chin, which is forward of the crown.
        const double girth = std::cos(latitude) * (1 + (0.14 * rise)) * h;
        rings.push_back({body.head + (((up * 0.065) - (body.ahead * 0.013)) * (rise * h)),
                         cross(body.ahead, up) * (0.05 * girth), body.ahead * (0.056 * girth)});
    }
    solids.loft(rings, 2 * limb_sides, coating);
}

}  // namespace

void add_figure(Solids& solids, const FigureSpec& figure, const Skeleton& skeleton) {
    const Coating coating =
        figure.finish == FigureFinish::shaded ? Coating{linear(figure.color), 0.4f} : Coating{};
    const double h = skeleton.height;
    const Vec3d side = cross(skeleton.ahead, up);
    const auto limb = [&](std::initializer_list<Knot> knots) {
        solids.tube(knots, side, limb_sides, coating);
    };
    add_coat(solids, skeleton, coating);
    add_head(solids, skeleton, coating);
    for (const stage::Leg& leg : skeleton.legs) {
        limb({{between(leg.hip, leg.knee, 0.3), 0.038 * h},
              {leg.knee, 0.033 * h},
              {between(leg.knee, leg.ankle, 0.3), 0.033 * h},
              {between(leg.knee, leg.ankle, 0.8), 0.023 * h},
              {leg.ankle, 0.021 * h}});
        const Vec3d rising = normalized(cross(side, leg.ball - leg.heel));
        limb({{between(leg.heel, leg.ball, 0.15) + (rising * (0.022 * h)), 0.022 * h},
              {between(leg.heel, leg.ball, 0.5) + (rising * (0.024 * h)), 0.024 * h},
              {leg.ball + (rising * (0.018 * h)), 0.018 * h},
              {between(leg.ball, leg.toe, 0.75) + (up * (0.013 * h)), 0.013 * h}});
    }
    for (const stage::Arm& arm : skeleton.arms) {
        limb({{arm.shoulder, 0.03 * h},
              {between(arm.shoulder, arm.elbow, 0.4), 0.031 * h},
              {arm.elbow, 0.027 * h},
              {between(arm.elbow, arm.wrist, 0.85), 0.022 * h}});
        limb({{arm.wrist, 0.014 * h},
              {between(arm.elbow, arm.wrist, 1.25), 0.018 * h},
              {between(arm.elbow, arm.wrist, 1.5), 0.01 * h}});
    }
}

}  // namespace tatter::render::hall
