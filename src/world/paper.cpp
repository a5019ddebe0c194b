#include "world/paper.hpp"

#include <algorithm>

#include "scene/limits.hpp"
#include "sheet/frames.hpp"
#include "tear/tearing.hpp"
#include "tear/torn_mesh.hpp"

namespace tatter {

using tear::Flat;

namespace {

constexpr double at_the_start = 1e-9;  // s

std::vector<char> outline_of(const tear::Mask& mask, const Lattice& lattice) {
    std::vector<char> outline(lattice.count(), 1);
    const int row = lattice.pitch(1);
    for (int node = row + 1; node < lattice.count(); ++node) {
        const auto covered = [&](int cell) { return mask.coverage()[cell] > 0; };
        if (covered(node) && covered(node - 1) && covered(node - row) && covered(node - row - 1))
            outline[node] = 0;
    }
    return outline;
}

// Where cracks crowd, a cell of a new grid can come out whole with its corners on scraps that have
// long since parted, or all at one point. It would wreck the solve.
std::vector<int> misshapen_cells(const tear::Cracks& cracks, const Lattice& old,
                                 const std::vector<Vec3f>& positions) {
    const Lattice& lattice = cracks.lattice();
    const Pair ratio = {lattice.size[0] / old.size[0], lattice.size[1] / old.size[1]};
    // The resize itself may stretch or shorten a side by this factor, if the sheet has turned.
    const double skew = max(ratio[0], ratio[1]) / min(ratio[0], ratio[1]);
    std::vector<int> cells;
    for (int cell = 0; cell < lattice.count(); ++cell) {
        for (int side = 0; side < 4 && cracks.present()[cell] != 0; ++side) {
            const int axis = side % 2;
            const int node = cell + ((side / 2) * lattice.pitch(1 - axis));
            const double share = length(positions[node + lattice.pitch(axis)] - positions[node]) /
                                 lattice.span(axis);
            if (share < 1.5 * skew && share > 0.1 / skew) continue;
            cells.push_back(cell);
            break;
        }
    }
    return cells;
}

}  // namespace

Paper::Paper(const SheetSpec& spec, const Body& body, solve::Region& region)
    : spec_(spec),
      body_(body),
      region_(region),
      mask_(spec, body.lattice),
      outline_(outline_of(mask_, body.lattice)),
      cracks_(uncracked()),
      loading_{
          body.lattice, field_,  shell_of(spec.material, body.lattice), creasing_of(spec.material),
          {},           outline_} {
    // So that the step in which it first comes under load need not allocate.
    region_.read_cell_strains(loading_.strains);
    region_.read_positions(loading_.positions);
    region_.read_creases(loading_.creases);
}

tear::Cracks Paper::uncracked() const {
    std::vector<char> present;
    for (const float share : mask_.coverage()) present.push_back(share > 0 ? 1 : 0);
    return {body_.lattice, std::move(present)};
}

void Paper::derive_cells() {
    field_ = shell_field(body_, spec_.material, cracks_.present());
    field_.masses = tear::node_masses(cracks_, mask_, spec_.material.areal_density);
    ++revision_;
}

void Paper::write_cells() {
    derive_cells();
    region_.write_shell(field_);
}

void Paper::keep(Archive& archive) {
    archive.keep(cracks_, scripted_until_, scores_);
    if (!archive.loading()) return;
    Archive::check(scores_.size() <= limits::lines && has_sound_doubles(scores_));
    derive_cells();
    watch_.restart(region_);
}

void Paper::restart() {
    cracks_ = uncracked();
    tear::open_perforations(spec_, cracks_);
    write_cells();
    region_.write_creases(Creases::none(body_.lattice));
    scripted_until_ = 0;
    scores_.clear();
    follow_script(at_the_start);
    scored_.clear();
    watch_.restart(region_);
}

bool Paper::follow_script(double now) {
    const double since = scripted_until_;
    scripted_until_ = max(now, since);
    bool changed = false;
    for (const CutSpec& cut : spec_.cuts) {
        // A blade that takes its time cuts a few cells at once, each stroke overlapping the last.
        const tear::Segment line = {Flat::of(cut.from), Flat::of(cut.to)};
        const double span = max(body_.lattice.span(0), body_.lattice.span(1));
        const double strokes = cut.duration > 0 ? std::ceil(length(line.run()) / (2 * span)) : 1;
        const auto done_by = [&](double time) {
            if (time <= cut.time) return 0.0;
            return cut.duration > 0
                       ? min(std::floor((time - cut.time) / cut.duration * strokes) / strokes, 1.0)
                       : 1.0;
        };
        if (done_by(now) <= done_by(since)) continue;
        cracks_.cut(std::array{line.at(positive_part(done_by(since) - (0.5 / strokes))),
                               line.at(done_by(now))},
                    false);
        changed = true;
    }
    if (changed) write_cells();
    for (const ScoreSpec& line : spec_.scores) {
        if (line.time >= since && line.time < now) changed |= score(line);
    }
    return changed;
}

bool Paper::cut(const Pair& from, const Pair& to) {
    const std::array ends = {Flat::of(from), Flat::of(to)};
    if (!tear::on_sheet(body_.lattice, {ends[0], ends[1]})) return false;
    cracks_.cut(ends, false);
    write_cells();
    return true;
}

bool Paper::score(const ScoreSpec& score) {
    const std::optional<tear::Segment> part =
        tear::on_sheet(body_.lattice, {Flat::of(score.from), Flat::of(score.to)});
    if (!part) return false;
    Creases creases = region_.creases();
    add_score(body_.lattice, score, creases);
    region_.write_creases(creases);
    watch_.restart(region_);
    if (scores_.size() == limits::lines) scores_.erase(scores_.begin());
    scores_.push_back(score);
    const Flat middle = part->at(0.5);
    scored_.push_back(
        {.kind = Event::Kind::crease, .at = {middle.x, middle.y}, .value = score.angle});
    return true;
}

void Paper::tell(std::vector<Event>& events) {
    events.insert(events.end(), scored_.begin(), scored_.end());
    scored_.clear();
    if (!std::exchange(stepped_, false)) return;
    if (const std::optional<Event> crease = watch_.look(region_, body_.lattice))
        events.push_back(*crease);
}

bool Paper::observe(const solve::SheetResult& result, const std::vector<int>& held) {
    stepped_ = true;
    if (!result.tense) return false;
    region_.read_cell_strains(loading_.strains);
    loading_.fixed = outline_;
    for (const int node : held) loading_.fixed[node] = 1;
    if (!cracks_.tips().empty()) {
        region_.read_positions(loading_.positions);
        region_.read_creases(loading_.creases);
    }
    if (!tear::tear_further(spec_, loading_, cracks_)) return false;
    write_cells();
    return true;
}

bool Paper::take_over(Substance& old, double now, solve::Motion& motion) {
    auto* const paper = dynamic_cast<Paper*>(&old);
    if (paper == nullptr) return false;
    const Lattice& from = paper->body_.lattice;
    const Lattice& to = body_.lattice;
    if (from.nodes == to.nodes && spec_.mask.image == paper->spec_.mask.image &&
        spec_.round == paper->spec_.round) {
        cracks_ = paper->cracks_;
        cracks_.resize(to.size);
    } else {
        cracks_ = uncracked();
        for (const std::deque<Flat>& path : paper->cracks_.paths()) {
            std::vector<Flat> points;
            points.reserve(path.size());
            for (const Flat point : path)
                points.push_back(
                    {point.x * to.size[0] / from.size[0], point.y * to.size[1] / from.size[1]});
            cracks_.cut(points, true);
        }
    }
    write_cells();
    region_.write_creases(resampled(paper->creases(), from, to));
    watch_.restart(region_);
    scores_ = paper->scores_;
    for (ScoreSpec& line : scores_) {
        for (int axis = 0; axis < 2; ++axis) {
            line.from[axis] *= to.size[axis] / from.size[axis];
            line.to[axis] *= to.size[axis] / from.size[axis];
        }
    }
    scripted_until_ = max(now, at_the_start);
    if (from.nodes == to.nodes || cracks_.paths().empty()) return true;
    mend_beside_cracks(*paper, motion);
    for (const int cell : misshapen_cells(cracks_, from, motion.positions)) cracks_.remove(cell);
    write_cells();
    return true;
}

// On another grid a crack parts other nodes, so those near it may have been sampled from its wrong
// side. They are placed instead by carrying on from the nodes that they are joined to.
void Paper::mend_beside_cracks(const Paper& old, solve::Motion& motion) const {
    const Lattice& lattice = body_.lattice;
    const auto coarser = [&](int axis) {
        return lattice.size[axis] / (min(lattice.nodes[axis], old.body_.lattice.nodes[axis]) - 1);
    };
    const double doubt = std::hypot(coarser(0), coarser(1));
    std::vector<char> placed(lattice.count());
    for (int node = 0; node < lattice.count(); ++node)
        placed[node] = cracks_.distance(Flat::of(lattice.rest(node)), doubt, false) < doubt ? 0 : 1;
    for (bool grew = true; grew;) {
        grew = false;
        for (int node = 0; node < lattice.count(); ++node) {
            for (int k = 0; k < 4 && placed[node] == 0; ++k) {
                const int side = k < 2 ? 1 : -1;
                const int near = linked_neighbour(lattice, field_.links, node, k % 2, side);
                const int far = linked_neighbour(lattice, field_.links, near, k % 2, side);
                if (near == node || far == near || placed[near] == 0 || placed[far] == 0) continue;
                motion.positions[node] = (motion.positions[near] * 2.0f) - motion.positions[far];
                motion.velocities[node] = motion.velocities[near];
                placed[node] = 1;
                grew = true;
            }
        }
    }
}

// Each node stands for one crossing, which is there if the node is.
void Paper::describe(Surface& surface) {
    const Lattice& lattice = body_.lattice;
    surface.crossings.resize(lattice.count());
    for (int node = 0; node < lattice.count(); ++node) {
        Crossing& crossing = surface.crossings[node];
        crossing.warp = crossing.weft = field_.masses[node] > 0 ? 255 : 0;
    }
}

void Paper::hash_mechanics(Hash& hash) const {
    const MaterialSpec& material = spec_.material;
    hash.add(material.stretch).add(material.poisson).add(material.yield_curvature);
    hash.add(field_.masses).add(field_.present).add(spec_.scores);
}

}  // namespace tatter
