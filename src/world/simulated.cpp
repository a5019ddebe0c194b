#include "world/simulated.hpp"

#include <algorithm>

#include "scene/quality.hpp"
#include "shape/grid.hpp"
#include "sheet/ray_cast.hpp"
#include "world/event_queue.hpp"
#include "world/pace.hpp"
#include "world/paper.hpp"

namespace tatter {
namespace {

std::array<float, 2> floats(const Pair& pair) {
    return {static_cast<float>(pair[0]), static_cast<float>(pair[1])};
}

// A score is shaded as a crease of this strength at least, even when it leaves no fold.
constexpr double score_strength = 0.5;

ShadedCrease shading_of(const ScoreSpec& score) {
    const tear::Flat along = normalized(tear::Flat::of(score.to) - tear::Flat::of(score.from));
    const double strength = clamp(abs(score.angle) / 18, score_strength, 1.0);
    return {floats({-along.y, along.x}),
            static_cast<float>(cross(along, tear::Flat::of(score.from))),
            static_cast<float>(score.angle < 0 ? strength : -strength),
            floats({dot(along, tear::Flat::of(score.from)), dot(along, tear::Flat::of(score.to))})};
}

float crumpling(const Creases& creases, const tear::TornVertex& vertex) {
    double sum = 0;
    for (const tear::Anchor& anchor : vertex.anchors) {
        const auto kept = [&](int flexure) { return creases.kept[flexure][anchor.node]; };
        sum += anchor.weight * laws::creased_by(std::hypot(kept(0), kept(1), kept(2)));
    }
    return static_cast<float>(sum);
}

std::optional<float> floor_of(const Scene& scene) {
    for (const ColliderSpec& collider : scene.colliders) {
        const bool level = normalized(to_vec(collider.normal)).y > 1 - 1e-9;
        if (collider.type == ColliderType::plane && level && collider.path.empty() &&
            collider.visible)
            return static_cast<float>(collider.point[1]);
    }
    return std::nullopt;
}

}  // namespace

std::array<int, 2> simulated_grid(const SheetSpec& paper) {
    const shape::Player player = player_for(paper);
    const std::vector<shape::Stack> stages = player.stages();
    const bool shaped = !std::ranges::all_of(stages, &shape::Stack::empty);
    std::array<int, 2> grid = paper.grid.value_or(paper_grid(paper.size, Quality::medium));
    for (int axis = 0; shaped && axis < 2; ++axis)
        grid[axis] = max(grid[axis], shape::least_segments(stages, player.outline())[axis] + 1);
    return grid;
}

bool Simulated::step(double time) {
    if (shape_.is_still()) return false;
    shape_.advance_to(time + step_length(scene_));
    return true;
}

void Simulated::take_over(Actor& old, double time) {
    const auto* const same = dynamic_cast<Simulated*>(&old);
    shape_.take_over(same != nullptr ? same->shape_ : shape_, time);
}

void Simulated::tell_events(EventQueue& queue, int sheet, double time) {
    queue.push_all(sheet_.events(), sheet, time);
}

bool Simulated::close_hand(std::uint64_t owner, const GrabSpec& style) {
    return sheet_.grab(style, owner).has_value();
}

void Simulated::aim_hand(std::uint64_t owner, const Vec3d& offset) {
    if (const Hands::Slot slot = sheet_.hands().slot_of(owner)) sheet_.drag(*slot, offset);
}

void Simulated::open_hand(std::uint64_t owner) {
    if (const Hands::Slot slot = sheet_.hands().slot_of(owner)) sheet_.release(*slot);
}

std::optional<double> Simulated::hand_force(std::uint64_t owner) const {
    const Hands::Slot slot = sheet_.hands().slot_of(owner);
    return slot ? std::optional(sheet_.hands().force(*slot)) : std::nullopt;
}

std::vector<Frame> Simulated::node_frames() {
    std::vector<Vec3f> positions;
    for (const SurfaceNode& node : sheet_.surface().nodes) positions.push_back(node.position);
    std::vector<Frame> frames(positions.size());
    for (int node = 0; node < sheet_.lattice().count(); ++node)
        frames[node] = frame_at(sheet_.lattice(), sheet_.links(), positions, node);
    return frames;
}

HostedShape::Sampler Simulated::sampler(const std::vector<Frame>& nodes) const {
    return [&nodes, &lattice = sheet_.lattice()](const Pair& at) {
        std::array<int, 2> cell = {};
        Pair within = {};
        Pair beyond = {};  // m
        for (int axis = 0; axis < 2; ++axis) {
            const double place = lattice.place_of(axis, at[axis]);
            cell[axis] = static_cast<int>(clamp(place, 0.0, lattice.nodes[axis] - 1.5));
            within[axis] = clamp(place - cell[axis], 0.0, 1.0);
            beyond[axis] = (place - cell[axis] - within[axis]) * lattice.span(axis);
        }
        Frame frame;
        for (int k = 0; k < 4; ++k) {
            const int dx = k & 1;
            const int dy = k >> 1;
            frame.add(nodes[lattice.index(cell[0] + dx, cell[1] + dy)],
                      abs(1 - dx - within[0]) * abs(1 - dy - within[1]), beyond[0], beyond[1]);
        }
        return frame;
    };
}

const Surface& Simulated::shown_cloth() {
    if (shape_.does_nothing()) return sheet_.surface();
    const std::vector<Frame> nodes = node_frames();
    std::vector<Frame> frames = nodes;
    std::vector<Pair> places(nodes.size());
    for (int node = 0; node < sheet_.lattice().count(); ++node)
        places[node] = sheet_.lattice().rest(node);
    shape_.apply(places, frames, sampler(nodes));
    cloth_ = sheet_.surface();
    for (std::size_t node = 0; node < frames.size(); ++node)
        cloth_.nodes[node].position = vec_cast<float>(frames[node].position);
    return cloth_;
}

// Those of held pieces first, and none of retired ones. Where cracks crowd, a scrap smaller than a
// cell can be left between nodes that have since parted, and it is not drawn.
void Simulated::list_triangles(const std::vector<Frame>& frames) {
    const double slack = max(sheet_.lattice().span(0), sheet_.lattice().span(1));
    const auto stretched = [&](std::uint32_t a, std::uint32_t b) {
        return length(frames[a].position - frames[b].position) >
               length(mesh_.vertices[a].at - mesh_.vertices[b].at) + slack;
    };
    const Surface& surface = sheet_.surface();
    paper_.triangles.clear();
    for (const Attachment wanted : {Attachment::held, Attachment::detached}) {
        paper_.first_scrap = paper_.triangles.size();
        for (const auto& triangle : mesh_.triangles) {
            const auto [a, b, c] = triangle;
            if (stretched(a, b) || stretched(b, c) || stretched(c, a)) continue;
            if (surface.nodes[mesh_.vertices[triangle[0]].anchors[0].node].attachment == wanted)
                paper_.triangles.push_back(triangle);
        }
    }
}

const PaperSurface& Simulated::shown_paper() {
    const SheetSpec& spec = sheet_.spec();
    auto& paper = dynamic_cast<Paper&>(sheet_.substance());
    if (std::exchange(mesh_revision_, paper.revision()) != paper.revision())
        mesh_ = tear::torn_mesh(paper.cracks(), paper.mask());
    const std::vector<Frame> nodes = node_frames();
    std::vector<Frame> frames;
    std::vector<Pair> places;
    for (const tear::TornVertex& vertex : mesh_.vertices) {
        places.push_back({vertex.at.x, vertex.at.y});
        Frame& frame = frames.emplace_back();
        for (const tear::Anchor& anchor : vertex.anchors)
            frame.add(nodes[anchor.node], anchor.weight, anchor.offset.x, anchor.offset.y);
    }
    list_triangles(frames);
    if (paper.cracks().paths().empty())
        paper_.first_scrap.reset();  // a mask's islands are no scraps
    shape_.apply(places, frames, sampler(nodes));

    const Creases creases = paper.creases();
    paper_.vertices.clear();
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const auto [normal, tangent] = shape::facing(frames[i].along[0], frames[i].along[1]);
        paper_.vertices.push_back({vec_cast<float>(frames[i].position), vec_cast<float>(normal),
                                   vec_cast<float>(tangent), floats(places[i]),
                                   static_cast<float>(mesh_.vertices[i].to_tear),
                                   crumpling(creases, mesh_.vertices[i])});
    }
    paper_.creases = shape_.creases();
    for (const ScoreSpec& score : paper.scores()) paper_.creases.push_back(shading_of(score));
    paper_.perforations.clear();
    for (const PerforationLine& line : spec.perforations) {
        paper_.perforations.push_back({floats(line.from), floats(line.to),
                                       static_cast<float>(line.pitch),
                                       static_cast<float>(line.hold)});
    }
    paper_.floor = floor_of(scene_);
    return paper_;
}

SheetView Simulated::view() {
    if (sheet_.spec().is_paper()) return &shown_paper();
    return &shown_cloth();
}

Vec3d Simulated::probe(const Pair& at) {
    Frame frame = {position_at(sheet_.lattice(), sheet_.surface(), at), {}};
    if (shape_.does_nothing()) return frame.position;
    const std::vector<Frame> nodes = node_frames();
    shape_.apply({&at, 1}, {&frame, 1}, sampler(nodes));
    return frame.position;
}

std::optional<RayHit> Simulated::pick(const Vec3d& origin, const Vec3d& direction) {
    if (sheet_.spec().is_paper()) return cast_ray(shown_paper(), origin, direction);
    return cast_ray(sheet_.lattice(), shown_cloth(), origin, direction);
}

SheetReport Simulated::report() {
    SheetReport report = sheet_.report();
    report.asleep = simulation_.asleep();
    return report;
}

}  // namespace tatter
