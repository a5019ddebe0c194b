#include "render/paper/refine.hpp"

#include <unordered_map>

#include "shape/mapping.hpp"

namespace tatter::render::paper {
namespace {

constexpr float tolerance = 0.6f;  // pixels between the middle of a side and the exact shape
constexpr int most_rounds = 3;
constexpr std::size_t most_triangles = 100000;  // beyond these, no round starts
constexpr float view_margin = 1.2f;

using Triangle = std::array<std::uint32_t, 3>;

// Whether a side is split depends on that side alone, so its two triangles agree and no crack
// opens.
class Refinement {
public:
    Refinement(const PaperSurface& paper, const shape::Outline& flat, double unit,
               const Viewer& eye)
        : mesh_(paper),
          flat_(flat),
          unit_(unit),
          eye_(eye),
          program_(paper.pose->stack, flat, paper.pose->time) {}

    // Returns whether it split anything.
    bool round() {
        const std::size_t before = mesh_.vertices.size();
        find_middles();
        tested_ = before;
        if (middles_.empty()) return false;
        std::vector<Triangle> whole;
        whole.swap(mesh_.triangles);
        for (const Triangle& triangle : whole) split(triangle);
        return true;
    }

    PaperSurface& mesh() { return mesh_; }

private:
    static std::uint64_t key(std::uint64_t a, std::uint64_t b) {
        return (min(a, b) << 32) | max(a, b);
    }

    void find_middles() {
        std::vector<std::array<std::uint32_t, 2>> sides;
        for (const Triangle& triangle : mesh_.triangles) {
            for (int i = 0; i < 3; ++i) {
                const std::array side = {triangle[i], triangle[(i + 1) % 3]};
                if (max(side[0], side[1]) >= tested_) sides.push_back(side);
            }
        }
        const auto middle_of = [&](const std::array<std::uint32_t, 2>& side) {
            const auto& a = mesh_.vertices[side[0]].at;
            const auto& b = mesh_.vertices[side[1]].at;
            return std::array{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2};
        };
        shape::Points points(sides.size());
        for (std::size_t i = 0; i < sides.size(); ++i) {
            const auto [x, y] = middle_of(sides[i]);
            points.set(i,
                       shape::point_cast<float>(shape::flat_point(flat_, {x / unit_, y / unit_})));
        }
        shape::map_simd(program_, points);

        middles_.clear();
        const PaperPose& pose = *mesh_.pose;
        for (std::size_t i = 0; i < sides.size(); ++i) {
            const auto [a, b] = sides[i];
            const auto exact = shape::point_cast<double>(points.get(i));
            const Vec3f position =
                vec_cast<float>((pose.turn * (exact.position * unit_)) + pose.shift);
            const Vec3f chord = (mesh_.vertices[a].position + mesh_.vertices[b].position) * 0.5f;
            const auto next = static_cast<std::uint32_t>(mesh_.vertices.size());
            if (!shows(position, position - chord) || !middles_.emplace(key(a, b), next).second)
                continue;
            const auto [normal, tangent] = shape::facing(exact.along_x, exact.along_y);
            mesh_.vertices.push_back({position, vec_cast<float>(pose.turn * normal),
                                      vec_cast<float>(pose.turn * tangent), middle_of(sides[i])});
        }
    }

    bool shows(const Vec3f& position, const Vec3f& error) const {
        const Vec3f offset = position - eye_.origin;
        const float depth = dot(offset, eye_.z);
        return length(error) > tolerance * eye_.pixel * depth &&
               max(abs(dot(offset, eye_.x)), abs(dot(offset, eye_.y))) < view_margin * depth;
    }

    // Across its longest side that has a middle, and then each half likewise.
    void split(const Triangle& triangle) {
        int longest = -1;
        float longest_length = 0;
        for (int i = 0; i < 3; ++i) {
            if (!middles_.contains(key(triangle[i], triangle[(i + 1) % 3]))) continue;
            const auto& a = mesh_.vertices[triangle[i]].at;
            const auto& b = mesh_.vertices[triangle[(i + 1) % 3]].at;
            if (const float side = square(a[0] - b[0]) + square(a[1] - b[1]);
                side >= longest_length) {
                longest = i;
                longest_length = side;
            }
        }
        if (longest < 0) {
            mesh_.triangles.push_back(triangle);
            return;
        }
        const std::uint32_t from = triangle[longest];
        const std::uint32_t to = triangle[(longest + 1) % 3];
        const std::uint32_t opposite = triangle[(longest + 2) % 3];
        const std::uint32_t middle = middles_.at(key(from, to));
        split({from, middle, opposite});
        split({middle, to, opposite});
    }

    PaperSurface mesh_;
    shape::Outline flat_;
    double unit_;
    Viewer eye_;
    shape::Program program_;
    std::size_t tested_ = 0;  // the sides between vertices before this one have passed
    std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

}  // namespace

std::optional<PaperSurface> refined(const PaperSurface& paper, const shape::Outline& flat,
                                    double unit, const Viewer& eye) {
    if (!paper.pose || paper.pose->stack.empty()) return std::nullopt;
    Refinement refinement(paper, flat, unit, eye);
    int rounds = 0;
    while (rounds < most_rounds && refinement.mesh().triangles.size() < most_triangles &&
           refinement.round()) {
        ++rounds;
    }
    return rounds > 0 ? std::optional(std::move(refinement.mesh())) : std::nullopt;
}

}  // namespace tatter::render::paper
