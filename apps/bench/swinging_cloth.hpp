// The cloth on which `bench` compares engines: a square metre, pinned at two corners of one side
// and let go level, in a vacuum, with no contact.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "math/percentile.hpp"
#include "math/vec.hpp"

namespace tatter::cli {

namespace swing {
inline constexpr double areal_density = 0.2;  // kg/m^2
inline constexpr double shear = 55;           // N/m
inline constexpr double bending = 5e-5;       // N m
inline constexpr double damping = 0.1;        // 1/s
inline constexpr double frame = 1.0 / 60;     // s
inline constexpr int frames = 120;
inline constexpr double allowed_stretch = 0.01;
}  // namespace swing

// It starts in the plane z = 0, around the origin, with its pins at y = 0.5, and falls along -z.
class SwingingCloth {
public:
    SwingingCloth() = default;
    virtual ~SwingingCloth() = default;
    SwingingCloth(const SwingingCloth&) = delete;
    SwingingCloth& operator=(const SwingingCloth&) = delete;

    virtual void advance_frame() = 0;
    // Row by row. The vector already has their number.
    virtual void read(std::vector<Vec3f>& positions) = 0;
};

// Measures any engine's cloth from its nodes alone.
class SwingGauge {
public:
    explicit SwingGauge(int side) : side_(side), nodes_(static_cast<std::size_t>(side) * side) {}

    void observe(SwingingCloth& cloth) {
        cloth.read(nodes_);
        const auto add_span = [&](int from, int to) {
            const double stretch = (length(nodes_[to] - nodes_[from]) * (side_ - 1.0)) - 1;
            stretches_.push_back(std::isfinite(stretch) ? stretch : HUGE_VAL);
            excesses_ += stretches_.back() >= swing::allowed_stretch ? 1 : 0;
        };
        double ahead = 0;
        for (int node = 0; node < side_ * side_; ++node) {
            if ((node % side_) + 1 < side_) add_span(node, node + 1);
            if ((node / side_) + 1 < side_) add_span(node, node + side_);
            ahead += (0.5 - nodes_[node].y) / (side_ * side_);
        }
        if (!crossing_ && ahead < 0)
            crossing_ = (frames_ + (ahead_ / (ahead_ - ahead))) * swing::frame;
        ahead_ = ahead;
        ++frames_;
    }

    // Of all spans in all frames.
    double stretch_p99() const { return percentile(stretches_, 0.99); }
    // Whether a whole run will exceed what is allowed, whatever its remaining frames do.
    bool has_failed() const { return 100 * excesses_ > 2L * side_ * (side_ - 1) * swing::frames; }
    // s until its middle first passed under the pins. A solver that brakes the cloth is late.
    std::optional<double> crossing() const { return crossing_; }

private:
    int side_;
    std::vector<Vec3f> nodes_;
    std::vector<double> stretches_;
    long excesses_ = 0;
    int frames_ = 0;
    double ahead_ = 0.5;  // m
    std::optional<double> crossing_;
};

}  // namespace tatter::cli
