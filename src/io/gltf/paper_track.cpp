#include <algorithm>
#include <numeric>

#include "io/gltf/paper_frames.hpp"
#include "io/gltf/patches.hpp"
#include "io/gltf/track.hpp"
#include "render/paper/look.hpp"

namespace tatter::gltf {
namespace {

SheetPoint middle_of(const PaperSurface& paper, const Triangle& corners) {
    return render::Spot{corners, {1.0f / 3, 1.0f / 3, 1.0f / 3}}.on(paper).at;
}

// For each vertex, one that stands for all those that the triangles join it to.
std::vector<std::uint32_t> pieces_of(const std::vector<Triangle>& triangles, std::size_t vertices) {
    std::vector<std::uint32_t> leaders(vertices);
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader = [&](std::uint32_t vertex) {
        while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    for (const Triangle& corners : triangles) {
        for (const std::uint32_t corner : corners) {
            const std::uint32_t joined = leader(corner);
            leaders[joined] = leader(corners[0]);
        }
    }
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) leaders[vertex] = leader(vertex);
    return leaders;
}

float creasing_of(const PaperSurface& paper) {
    float sum = paper.pose ? render::paper::crushing_of(paper.pose->stack) : 0;
    for (const ShadedCrease& crease : paper.creases) sum += abs(crease.strength);
    return sum;
}

class PaperTrack : public Track {
public:
    explicit PaperTrack(SharedMaterials shared) : shared_(std::move(shared)) {}

    bool takes(const SheetSpec& spec) const override { return spec.is_paper() && !spec.strip; }

    void add(const SheetSpec& spec, SheetView sheet) override {
        if (frames_.empty()) spec_ = spec;
        // A sheet that is resized stretches its maps.
        last_ = *std::get<const PaperSurface*>(sheet);
        for (PaperVertex& vertex : last_.vertices) {
            for (int axis = 0; axis < 2; ++axis)
                vertex.at[axis] *= static_cast<float>(spec_.size[axis] / spec.size[axis]);
        }
        if (creasing_of(last_) >= creasing_of(creased_)) {
            creased_.creases = last_.creases;
            creased_.pose = last_.pose;
        }
        add_frame(frames_, last_);
    }

    void write(Output& out, const std::string& name, const Faces& prints, float share) override {
        gather();
        Follower follower(marks_, size_of(spec_));
        Part part = {.name = name,
                     .triangles = whole_.triangles,
                     .lift = lift_of(spec_.material.thickness),
                     .tolerance = paper_tolerance,
                     .last = frames_.size() - 1};
        for (const Mark& mark : marks_) part.uvs.push_back(uv_of(mark.at, size_of(spec_)));
        part.place = [&](std::size_t frame, Pose& pose) {
            const std::vector<Found>& found = follower.in(frames_[frame]);
            pose.resize(found.size());
            for (std::size_t i = 0; i < found.size(); ++i) {
                if (frame > ends_[i].frame) {
                    pose[i] = ends_[i].sink;
                } else if (found[i].spot.weights != std::array<float, 3>{}) {
                    pose[i] = found[i].on(frames_[frame]);
                }
            }
        };
        const auto baked = [&](PaperSurface paper) {
            paper.creases = creased_.creases;
            paper.pose = creased_.pose;
            return maps::bake(spec_, paper, prints, texels_of(maps::paper_texels, share));
        };
        whole_.perforations = last_.perforations;
        if (!*shared_) *shared_ = out.materials.add(name, baked(whole_), false);
        part.materials = shared_->value_or(MaterialPair{});
        add_patched(
            out, std::move(part), patches(follower), [&] { return baked(*frames_[0].layout); },
            false);
    }

private:
    // The last frame that has a vertex, after which its scrap shrinks to a point.
    struct End {
        std::size_t frame = 0;
        Point sink;
    };

    // The last frame's triangles, and those of scraps that had gone by then. Posed paper never
    // tears, so it takes its finest grid.
    void gather() {
        const std::size_t last = frames_.size() - 1;
        if (last_.pose) {
            const PaperSurface& finest =
                *std::ranges::max_element(frames_, {}, [](const PaperFrame& frame) {
                     return frame.pose.size();
                 })->layout;
            take(finest, finest.triangles, last);
            return;
        }
        take(last_, last_.triangles, last);
        for (std::size_t frame = last; frame-- > 0;) {
            if (frames_[frame].layout == frames_[frame + 1].layout) continue;
            const PaperSurface& paper = *frames_[frame].layout;
            const render::Chart chart(whole_, size_of(spec_));
            std::vector<Triangle> lost = paper.triangles;
            std::erase_if(lost, [&](const Triangle& corners) {
                const SheetPoint middle = middle_of(paper, corners);
                return find(chart, whole_, {middle, middle}).there;
            });
            take(paper, lost, frame);
        }
    }

    void take(const PaperSurface& paper, const std::vector<Triangle>& triangles,
              std::size_t until) {
        constexpr float inward = 0.02f;
        const std::vector<std::uint32_t> pieces = pieces_of(triangles, paper.vertices.size());
        std::vector<int> numbers(paper.vertices.size(), -1);
        for (Triangle corners : triangles) {
            const SheetPoint middle = middle_of(paper, corners);
            for (std::uint32_t& corner : corners) {
                if (numbers[corner] < 0) {
                    numbers[corner] = static_cast<int>(marks_.size());
                    const SheetPoint at = whole_.vertices.emplace_back(paper.vertices[corner]).at;
                    marks_.push_back({at,
                                      {std::lerp(at[0], middle[0], inward),
                                       std::lerp(at[1], middle[1], inward)}});
                    ends_.push_back({until, until + 1 < frames_.size()
                                                ? frames_[until].pose[pieces[corner]]
                                                : Point{}});
                }
                corner = numbers[corner];
            }
            whole_.triangles.push_back(corners);
        }
    }

    // A triangle's patch goes when it has suffered most of what it will.
    std::vector<Patch> patches(Follower& follower) const {
        const auto harm = [&](std::size_t frame, const Triangle& corners) {
            const std::vector<Found>& found = follower.in(frames_[frame]);
            float sum = 0;
            for (const std::uint32_t corner : corners) sum += found[corner].harm(frames_[frame]);
            return sum;
        };
        const std::vector<Triangle>& triangles = whole_.triangles;
        std::vector<float> before;
        before.reserve(triangles.size());
        for (const Triangle& corners : triangles) before.push_back(harm(0, corners));
        // Going back from the end, the first frame of each is the one with all its harm.
        std::vector<float> most(triangles.size());
        std::vector<std::size_t> gone(triangles.size());
        for (std::size_t frame = frames_.size() - 1; frame > 0; --frame) {
            for (std::size_t i = 0; i < triangles.size(); ++i) {
                const std::size_t end = ends_[triangles[i][0]].frame;
                if (frame > end) continue;
                const float added = harm(frame, triangles[i]) - before[i];
                if (frame == end) most[i] = added;
                if (most[i] > 0.1f && added > 0.7f * most[i]) gone[i] = frame;
            }
        }
        std::vector<Patch> all;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            if (gone[i] > 0)
                all.push_back({{triangles[i].begin(), triangles[i].end()}, {}, gone[i]});
        }
        return all;
    }

    SharedMaterials shared_;
    SheetSpec spec_;
    std::vector<PaperFrame> frames_;
    PaperSurface last_;
    PaperSurface creased_;  // the creases and the pose of the frame that shows them most
    PaperSurface whole_;    // all the material, split along all its tears
    std::vector<Mark> marks_;
    std::vector<End> ends_;
};

}  // namespace

std::unique_ptr<Track> paper_track(SharedMaterials shared) {
    return std::make_unique<PaperTrack>(std::move(shared));
}

}  // namespace tatter::gltf
