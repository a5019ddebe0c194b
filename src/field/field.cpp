#include "field/field.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "field/lineup.hpp"
#include "field/picking.hpp"
#include "math/archive.hpp"
#include "math/ease.hpp"
#include "math/hash.hpp"
#include "scene/papers.hpp"
#include "shape/program.hpp"

namespace tatter {
namespace {

using Driver = FieldMotion::Driver;

constexpr double turns_per_speed = 0.02;  // in a second
constexpr double hand_lag = 0.05;         // s over which a drag's speed is averaged
constexpr double coast_time = 0.6;        // s in which that speed falls by e
constexpr double least_spin = 1e-5;       // turns a second
// Changes to a layout's options that come sooner than this after each other are one movement.
constexpr double stream_gap = 0.1;  // s

// All that time and hands have done to the layout as a whole.
struct Clock {
    double time = 0;     // s
    double driven = 0;   // turns
    double spin = 0;     // turns a second
    double dragged = 0;  // turns since the last step
    double changed_at = -1;
    double blend_start = 0;
    bool held = false;
};

struct Touched {
    FieldTouch touch;
    std::optional<Member> member;  // in the touch's paper
};

SheetSpec release_paper(double unit) {
    SheetSpec paper;
    paper.material = paper_material("kraft").value_or(MaterialSpec{});
    paper.finish.grain = 0.25;
    paper.unit = unit;
    return paper;
}

// What takes `to` back to `from`: see `undone`.
Place difference(const Place& from, const Place& to) {
    return {from.position - to.position, from.turn * transposed(to.turn), from.scale - to.scale,
            from.bias - to.bias};
}

Place undone(const Place& place, const Place& difference) {
    return {place.position + difference.position, difference.turn * place.turn,
            max(place.scale + difference.scale, 0.0),
            clamp(place.bias + difference.bias, 0.0, 1.0)};
}

}  // namespace

struct Field::State {
    std::shared_ptr<const FieldSpec> spec;
    double turn = 0;
    SheetSpec backing;
    Clock clock;
    std::vector<Member> members;
    std::vector<int> remembering;
    bool still = true;
    std::map<int, Touched> touched;
    // During a blend, how each sheet's place differed from the new layout's when it began.
    std::vector<Place> differences;
    std::vector<Vec3f> extent_before;  // and what the camera then took in
    Vec3f front_before;
    std::vector<Vec3f> extent;  // of the layout by itself; empty until it is needed

    std::optional<Lineup> lineup_now;
    FieldView view;
    bool view_is_stale = true;
    bool stirred = false;  // by something other than a step

    int count() const { return static_cast<int>(members.size()); }
    double phase() const { return spec->motion.phase + clock.driven; }
    bool is_entering() const { return clock.time < entrance_seconds(spec->entrance, count()); }
    bool plays() const {
        return spec->motion.driver == Driver::autoplay && spec->motion.speed != 0;
    }

    double blended() const {
        return Ease{Ease::Curve::power2,
                    Ease::End::in_out}((clock.time - clock.blend_start) / max(spec->blend, 1e-9));
    }

    void outdate() {
        lineup_now.reset();
        view_is_stale = true;
    }

    void cast() {
        const int sheets = count_of(*spec);
        backing = release_paper(spec->unit);
        const std::vector<Member> before = std::exchange(members, {});
        members.reserve(sheets);
        remembering.clear();
        for (int i = 0; i < sheets; ++i) {
            members.emplace_back(*spec, i, sheets, spec->papers.at(spec->sheet(i).paper));
            if (!members.back().remembers()) continue;
            remembering.push_back(i);
            if (std::cmp_less(i, before.size())) members.back().take_over(before[i], clock.time);
        }
        still = std::ranges::all_of(members, &Member::is_still);
        touched.erase(touched.lower_bound(sheets), touched.end());
        for (auto& [index, one] : touched) dress(index, one);
        extent.clear();
        outdate();
    }

    void dress(int index, Touched& one) const {
        one.member.reset();
        if (one.touch.paper) one.member.emplace(*spec, index, count(), *one.touch.paper);
    }

    const Lineup& lineup() {
        if (lineup_now) return *lineup_now;
        for (Member& member : members) member.advance_to(clock.time);
        Lineup& now = lineup_now.emplace(line_up(*spec, turn, members, phase()));
        const double share = blended();
        for (std::size_t i = 0; i < min(differences.size(), members.size()); ++i) {
            now.places[i] = between(undone(now.places[i], differences[i]), now.places[i], share);
        }
        return now;
    }

    void begin_blend(const std::vector<Place>& from) {
        differences.clear();
        outdate();
        std::vector<Place> gaps;
        for (const Place& to : lineup().places) {
            Place start = gaps.size() < from.size() ? from[gaps.size()] : to;
            if (gaps.size() >= from.size()) start.scale = 0;  // a new sheet grows in its place
            gaps.push_back(difference(start, to));
        }
        differences = std::move(gaps);
        clock.blend_start = clock.time;
        outdate();
    }

    void show(int index, bool arriving) {
        const Lineup& laid = lineup();
        const Member* member = &members[index];
        Place place = arriving ? entering(*spec, laid, index, member->size()[1], clock.time)
                               : laid.places[index];
        const auto found = touched.find(index);
        if (found != touched.end()) {
            auto& [touch, dressed] = found->second;
            place = between(place, touch.held, touch.hold);
            place.position += touch.shift;
            if (touch.hidden) place.scale = 0;
            if (dressed) {
                dressed->advance_to(clock.time);
                member = &*dressed;
            }
        }
        const FieldSheetView& sheet = view.sheets.emplace_back(member->at(place));
        if (sheet.scale == 0 || !(arriving || found != touched.end() || !differences.empty()))
            return;
        const shape::Outline flat = sheet.outline();
        for (const double x : {-flat.width / 2, flat.width / 2}) {
            for (const double y : {-flat.height / 2, flat.height / 2}) {
                view.strays.push_back(vec_cast<float>(sheet.to_world({x, y, 0})));
            }
        }
    }

    void tear(int index) {
        for (int edge = 0; edge < 4; ++edge) {
            if (const auto other = neighbour_of(*spec, index, count(), shape::Edge(edge))) {
                view.sheets[index].torn |= 1 << edge;
                view.sheets[*other].torn |= 1 << ((edge + 2) % 4);
            }
        }
    }

    void update_view() {
        const Lineup& laid = lineup();
        view.sheets.clear();
        view.strays.clear();
        for (int i = 0; i < count(); ++i) show(i, is_entering());
        for (const auto& [index, one] : touched) {
            if (one.touch.torn) tear(index);
        }
        if (const Place& place = laid.backing_place; laid.backing) {
            view.sheets.push_back(
                {&backing, -1, *laid.backing, {{}, 0, place.turn, place.position}, 1, {}});
        }
        frame();
        view_is_stale = false;
    }

    void frame() {
        if (extent.empty()) extent = extent_of(*spec, turn, members);
        view.extent = extent;
        view.front = vec_cast<float>(lineup().front);
        view.floor = lineup().floor;
        if (differences.empty() || extent_before.size() != extent.size()) return;
        const auto left = static_cast<float>(1 - blended());
        for (std::size_t i = 0; i < extent.size(); ++i)
            view.extent[i] += (extent_before[i] - extent[i]) * left;
        view.front = normalized(view.front + ((front_before - view.front) * left));
        view.floor.reset();
    }
};

Field::Field(std::shared_ptr<const FieldSpec> spec, double turn)
    : state_(std::make_unique<State>()) {
    state_->spec = std::move(spec);
    state_->turn = turn;
    state_->cast();
}

Field::~Field() = default;

bool Field::step(double seconds) {
    State& s = *state_;
    Clock& clock = s.clock;
    const bool moves = !asleep();
    clock.time += seconds;
    if (clock.held) {
        clock.spin += ((clock.dragged / max(seconds, 1e-9)) - clock.spin) *
                      (1 - std::exp(-seconds / hand_lag));
    } else {
        const double kept = std::exp(-seconds / coast_time);
        clock.driven += clock.spin * coast_time * (1 - kept);
        clock.spin = abs(clock.spin) > least_spin ? clock.spin * kept : 0;
        if (s.plays()) clock.driven += turns_per_speed * s.spec->motion.speed * seconds;
    }
    clock.dragged = 0;
    if (clock.time >= clock.blend_start + s.spec->blend) s.differences.clear();
    for (const int index : s.remembering) s.members[index].advance_to(clock.time);
    s.stirred = false;
    if (moves) s.outdate();
    return moves;
}

void Field::reset() {
    State& s = *state_;
    s.clock = {};
    s.members.clear();
    s.touched.clear();
    s.differences.clear();
    s.stirred = false;
    s.cast();
}

bool Field::asleep() const {
    const State& s = *state_;
    const auto rests = [](const auto& entry) {
        return !entry.second.member || entry.second.member->is_still();
    };
    return s.still && !s.stirred && !s.plays() && s.clock.spin == 0 && !s.is_entering() &&
           s.differences.empty() && std::ranges::all_of(s.touched, rests);
}

void Field::change(std::shared_ptr<const FieldSpec> spec, double turn) {
    State& s = *state_;
    if (spec == s.spec && turn == s.turn) return;
    const bool other_kind =
        spec->layout.index() != s.spec->layout.index() || count_of(*spec) != s.count();
    const bool other_options = spec->layout != s.spec->layout;
    const bool blends =
        spec->blend > 0 &&
        (other_kind || (other_options && s.clock.time - s.clock.changed_at > stream_gap));
    const std::vector<Place> from = blends ? s.lineup().places : std::vector<Place>();
    if (blends) {
        s.frame();
        s.extent_before = s.view.extent;
        s.front_before = s.view.front;
    }
    if (other_options) s.clock.changed_at = s.clock.time;
    s.spec = std::move(spec);
    s.turn = turn;
    s.stirred = true;
    s.cast();
    if (blends) s.begin_blend(from);
}

const FieldSpec& Field::spec() const {
    return *state_->spec;
}

int Field::count() const {
    return state_->count();
}

double Field::phase() const {
    return state_->phase();
}

void Field::drag(double metres) {
    State& s = *state_;
    if (s.spec->motion.driver == Driver::none) return;
    const double turns = metres / s.lineup().turn_length;
    s.clock.held = s.stirred = true;
    s.clock.dragged += turns;
    s.clock.driven += turns;
    s.outdate();
}

void Field::let_go() {
    state_->clock.held = false;
}

Place Field::place(int sheet) const {
    return state_->lineup().places.at(sheet);
}

const FieldTouch& Field::touch(int sheet) const {
    static const FieldTouch none;
    std::ignore = state_->members.at(sheet);
    const auto found = state_->touched.find(sheet);
    return found == state_->touched.end() ? none : found->second.touch;
}

void Field::set_touch(int sheet, FieldTouch touch) {
    State& s = *state_;
    std::ignore = s.members.at(sheet);
    if (touch.paper || touch.hold != 0 || length(touch.shift) > 0 || touch.torn || touch.hidden) {
        Touched& one = s.touched[sheet];
        one.touch = std::move(touch);
        s.dress(sheet, one);
    } else if (s.touched.erase(sheet) == 0) {
        return;
    }
    s.view_is_stale = s.stirred = true;
}

std::optional<FieldHit> Field::pick(const Vec3d& origin, const Vec3d& direction, int except) {
    return pick_sheet(view(), origin, direction, except);
}

const FieldView& Field::view() {
    if (state_->view_is_stale) state_->update_view();
    return state_->view;
}

std::uint64_t Field::state_hash() {
    Hash hash;
    for (const FieldSheetView& sheet : view().sheets) {
        hash.add(shape::Program(sheet.pose.stack, sheet.outline(), sheet.pose.time).numbers());
        hash.add(sheet.pose.turn).add(sheet.pose.shift).add(sheet.scale).add(sheet.torn);
    }
    return hash.value();
}

void Field::keep(Archive& archive) {
    State& s = *state_;
    Clock& clock = s.clock;
    archive.keep_same(s.count());
    archive.keep(clock.time, clock.driven, clock.spin, clock.dragged, clock.changed_at,
                 clock.blend_start, clock.held, s.differences, s.extent_before, s.front_before);
    Archive::check(is_time(clock.time) && has_sound_doubles(s.differences));
    for (const int index : s.remembering) archive.keep(s.members[index].player());
    s.outdate();
}

}  // namespace tatter
