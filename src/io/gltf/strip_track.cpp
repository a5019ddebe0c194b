// A strip's own mesh slides over the paper as that is paid out. Here the rows are fixed in it, and
// those still hidden in the roll lie on the last that shows.
#include <algorithm>
#include <cmath>

#include "io/gltf/paper_frames.hpp"
#include "io/gltf/track.hpp"
#include "render/paper/look.hpp"

namespace tatter::gltf {
namespace {

constexpr float finest_row = 1e-3f;  // m
constexpr float most_rows = 16000;
constexpr float same_place = 2e-4f;  // m
constexpr Vec3f cardboard = {0.46f, 0.31f, 0.18f};

// Some of a surface's triangles, with only the vertices that they use.
template <class Test>
PaperSurface portion(const PaperSurface& paper, const Test& wanted) {
    PaperSurface result;
    std::vector<int> numbers(paper.vertices.size(), -1);
    for (Triangle corners : paper.triangles) {
        if (!wanted(corners)) continue;
        for (std::uint32_t& corner : corners) {
            if (numbers[corner] < 0) {
                numbers[corner] = static_cast<int>(result.vertices.size());
                result.vertices.push_back(paper.vertices[corner]);
            }
            corner = numbers[corner];
        }
        result.triangles.push_back(corners);
    }
    return result;
}

// The ends of the roll, or its tube: a mesh for each run of frames with the same triangles.
class Solid {
public:
    void add(const PaperSurface& surface) {
        if (runs_.empty() || runs_.back().triangles != surface.triangles)
            runs_.push_back({.name = {}, .triangles = surface.triangles, .first = poses_.size()});
        runs_.back().last = poses_.size();
        Pose& pose = poses_.emplace_back();
        pose.reserve(surface.vertices.size());
        for (const PaperVertex& vertex : surface.vertices)
            pose.push_back({vertex.position, vertex.normal});
    }

    void write(Output& out, const std::string& name, const Vec3f& color) {
        const MaterialPair materials = out.materials.add_plain(name.c_str(), color);
        for (Part& part : runs_) {
            part.name = name;
            part.materials = materials;
            part.tolerance = {0.4e-3f, 0.15f};
            part.place = [this](std::size_t frame, Pose& pose) { pose = poses_[frame]; };
            out.add(part);
        }
    }

private:
    std::vector<Part> runs_;
    std::vector<Pose> poses_;
};

class StripTrack : public Track {
public:
    bool takes(const SheetSpec& spec) const override {
        return spec.strip && (frames_.empty() || spec.size == spec_.size);
    }

    void add(const SheetSpec& spec, SheetView sheet) override {
        if (frames_.empty()) spec_ = spec;
        const PaperSurface& all = *std::get<const PaperSurface*>(sheet);
        enum Kind : std::uint8_t { paper, end, tube };
        const auto part = [&](Kind kind) {
            return portion(all, [&](const Triangle& corners) {
                if (render::covers_sheet(all, corners)) return kind == paper;
                const auto x = [&](int corner) { return all.vertices[corners[corner]].at[0]; };
                return kind == (x(0) == x(1) && x(1) == x(2) ? end : tube);
            });
        };
        add_frame(frames_, part(paper));
        ends_.add(part(end));
        tube_.add(part(tube));
        for (const PaperVertex& vertex : frames_.back().layout->vertices) {
            low_ = min(low_, vertex.at[1]);
            high_ = max(high_, vertex.at[1]);
        }
        merge(marked_.perforations, all.perforations,
              [](const ShadedPerforation& line) { return line.from[1]; });
        merge(marked_.creases, all.creases, [](const ShadedCrease& line) { return line.offset; });
    }

    void write(Output& out, const std::string& name, const Faces& prints, float share) override {
        Part part = {.name = name,
                     .lift = lift_of(0),  // wraps lie close
                     .tolerance = paper_tolerance,
                     .grows = true,
                     .last = frames_.size() - 1};
        Follower follower(lay_out(part), size_of(spec_));
        part.place = [&](std::size_t frame, Pose& pose) {
            const std::vector<Found>& found = follower.in(frames_[frame]);
            pose.resize(found.size());
            const auto first = std::ranges::find(found, true, &Found::there);
            if (first == found.end()) return;
            std::size_t shown = (first - found.begin()) / 2 * 2;
            for (std::size_t row = 0; row < found.size(); row += 2) {
                if (found[row].there && found[row + 1].there) shown = row;
                for (std::size_t side = 0; side < 2; ++side)
                    pose[row + side] = found[shown + side].on(frames_[frame]);
            }
        };
        part.materials = out.materials.add(
            name, maps::bake(spec_, marked_, prints, texels_of(maps::paper_texels, share)), false);
        out.add(part);
        ends_.write(out, name + "-ends",
                    render::paper::look_of(spec_, render::bake::Outline(spec_)).color);
        tube_.write(out, name + "-tube", cardboard);
    }

private:
    template <class Line, class Place>
    static void merge(std::vector<Line>& known, const std::vector<Line>& lines, Place place) {
        for (const Line& line : lines) {
            if (std::ranges::none_of(known, [&](const Line& other) {
                    return abs(place(other) - place(line)) < same_place;
                }))
                known.push_back(line);
        }
    }

    // Panel by panel, since any perforation may tear.
    std::vector<Mark> lay_out(Part& part) const {
        std::vector<float> borders = {low_, high_};
        for (const ShadedPerforation& line : marked_.perforations) {
            if (line.from[1] > low_ + same_place && line.from[1] < high_ - same_place)
                borders.push_back(line.from[1]);
        }
        std::ranges::sort(borders);
        const SheetPoint size = size_of(spec_);
        const float spacing = max(finest_row, (high_ - low_) / most_rows);
        std::vector<Mark> marks;
        for (std::size_t panel = 1; panel < borders.size(); ++panel) {
            const float span = borders[panel] - borders[panel - 1];
            const int rows = static_cast<int>(std::ceil(span / spacing));
            for (int row = 0; row <= rows; ++row) {
                const float y = std::lerp(borders[panel - 1], borders[panel],
                                          static_cast<float>(row) / static_cast<float>(rows));
                const float inward = spacing * (row == rows ? -0.05f : 0.05f);
                for (const float x : {-size[0] / 2, size[0] / 2}) {
                    marks.push_back({{x, y}, {0.999f * x, y + inward}});
                    part.uvs.push_back(uv_of({x, y}, size));
                }
                if (row == 0) continue;
                const auto first = static_cast<std::uint32_t>(marks.size() - 4);
                part.triangles.push_back({first, first + 1, first + 3});
                part.triangles.push_back({first, first + 3, first + 2});
            }
        }
        return marks;
    }

    SheetSpec spec_;
    std::vector<PaperFrame> frames_;
    Solid ends_;
    Solid tube_;
    PaperSurface marked_;  // every perforation and crease that is ever seen
    float low_ = 1e9f;     // m: the stretch of paper that is
    float high_ = -1e9f;
};

}  // namespace

std::unique_ptr<Track> strip_track() {
    return std::make_unique<StripTrack>();
}

}  // namespace tatter::gltf
