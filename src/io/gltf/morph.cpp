#include "io/gltf/morph.hpp"

namespace tatter::gltf {
namespace {

float largest(const Vec3f& v) {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

Point difference(const Point& to, const Point& from) {
    return {to.position - from.position, to.normal - from.normal};
}

Point between(const Point& from, const Point& to, float share) {
    const Point move = difference(to, from);
    return {from.position + (move.position * share), from.normal + (move.normal * share)};
}

bool exceeds(const Point& move, Tolerance tolerance) {
    return largest(move.position) > tolerance.position || largest(move.normal) > tolerance.normal;
}

// What the blend of two poses lacks.
template <class ToleranceOf>
Target shortfall(const Pose& wanted, const Pose& from, const Pose& to, float share,
                 const ToleranceOf& tolerance_of) {
    Target target;
    for (std::uint32_t i = 0; i < wanted.size(); ++i) {
        const Point move = difference(wanted[i], between(from[i], to[i], share));
        if (!exceeds(move, tolerance_of(i))) continue;
        target.vertices.push_back(i);
        target.moves.push_back(move);
    }
    return target;
}

// A few wide moves are cut short, rather than make floats of all the others.
void narrow(Target& target, Vec3f Point::* part) {
    std::size_t wide = 0;
    for (const Point& move : target.moves) wide += largest(move.*part) > widest_move ? 1 : 0;
    if (4 * wide > target.moves.size()) return;
    const Vec3f limit = {widest_move, widest_move, widest_move};
    for (Point& move : target.moves) move.*part = max(min(move.*part, limit), -limit);
}

class Morpher {
public:
    Morpher(const Reel& reel, const Pose& base) : reel_(reel), poses_(reel.poses), base_(base) {}

    Morph run() {
        Key key = key_at(0);
        weigh(0, key.target, 1);
        mend(0, key, key, 0);
        for (std::size_t at = 0; at + 1 < poses_.size();) {
            if (lack(at + 1, key, key, 0).moves.empty()) {
                weigh(++at, key.target, 1);
                continue;
            }
            const std::size_t next = best_key_after(at);
            Key coming = key_at(next);
            for (std::size_t frame = at + 1; frame <= next; ++frame) {
                const float along = share(at, frame, next);
                weigh(frame, key.target, 1 - along);
                weigh(frame, coming.target, along);
                mend(frame, key, coming, along);
            }
            key = std::move(coming);
            at = next;
        }
        morph_.weights.resize(poses_.size() * morph_.targets.size());
        for (const auto& [frame, target, weight] : weights_)
            morph_.weights[(frame * morph_.targets.size()) + target] = weight;
        return std::move(morph_);
    }

private:
    struct Key {
        Pose pose;   // as its target gives it
        int target;  // -1 for the base
    };
    struct Weight {
        std::size_t frame;
        int target;
        float weight;
    };

    float share(std::size_t from, std::size_t frame, std::size_t to) const {
        return (reel_.times[frame] - reel_.times[from]) / (reel_.times[to] - reel_.times[from]);
    }

    Tolerance tolerance(std::size_t frame, std::size_t vertex) const {
        const bool exact =
            !reel_.exact_until.empty() && reel_.times[frame] < reel_.exact_until[vertex];
        return {exact ? rounding.position : reel_.tolerance.position, reel_.tolerance.normal};
    }

    Target lack(std::size_t frame, const Key& from, const Key& to, float along) const {
        return shortfall(poses_[frame], from.pose, to.pose, along,
                         [&](std::size_t vertex) { return tolerance(frame, vertex); });
    }

    void mend(std::size_t frame, const Key& from, const Key& to, float along) {
        Target rest = lack(frame, from, to, along);
        narrow(rest, &Point::normal);
        weigh(frame, add(std::move(rest)), 1);
    }

    // The one that stores the fewest vertices for each frame, as judged from a sample of them.
    std::size_t best_key_after(std::size_t from) const {
        const std::size_t count = poses_[0].size();
        const std::size_t stride = (count / 2000) | 1;
        std::size_t best = 0;
        float least = 0;
        for (const std::size_t leap : {1, 2, 3, 4, 6, 8, 12, 16, 24, 32}) {
            const std::size_t to = min(from + leap, poses_.size() - 1);
            int stored = 1;
            for (std::size_t frame = from + 1; frame <= to; ++frame) {
                const float along = share(from, frame, to);
                for (std::size_t i = 0; i < count; i += stride) {
                    const Point guess =
                        frame == to ? base_[i] : between(poses_[from][i], poses_[to][i], along);
                    stored +=
                        exceeds(difference(poses_[frame][i], guess), tolerance(frame, i)) ? 1 : 0;
                }
            }
            const float cost = static_cast<float>(stored) / static_cast<float>(to - from);
            if (leap == 1 || cost < 0.95f * least) {
                best = to;
                least = cost;
            }
        }
        return best;
    }

    Key key_at(std::size_t frame) {
        Target target =
            shortfall(poses_[frame], base_, base_, 0, [](std::size_t) { return rounding; });
        narrow(target, &Point::position);
        narrow(target, &Point::normal);
        Pose pose = base_;
        for (std::size_t i = 0; i < target.moves.size(); ++i) {
            pose[target.vertices[i]].position += target.moves[i].position;
            pose[target.vertices[i]].normal += target.moves[i].normal;
        }
        return {std::move(pose), add(std::move(target))};
    }

    int add(Target target) {
        if (target.moves.empty()) return -1;
        morph_.targets.push_back(std::move(target));
        return static_cast<int>(morph_.targets.size()) - 1;
    }

    void weigh(std::size_t frame, int target, float weight) {
        if (target >= 0) weights_.push_back({frame, target, weight});
    }

    const Reel& reel_;
    const std::vector<Pose>& poses_;
    const Pose& base_;
    Morph morph_;
    std::vector<Weight> weights_;
};

}  // namespace

Morph morph_of(const Reel& reel, const Pose& base) {
    return Morpher(reel, base).run();
}

}  // namespace tatter::gltf
