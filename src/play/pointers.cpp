#include "play/pointers.hpp"

#include "play/pointers/recording.hpp"
#include "play/pointers/script_player.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

bool in_reach(double value) {
    return abs(value) <= limits::pointer_reach;
}

void check_ray(const Ray& ray) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!in_reach(ray.origin[axis]) || !in_reach(ray.direction[axis]))
            throw KeyError("ray",
                           "must be finite, and within " + number_text(limits::pointer_reach));
    }
    if (length(ray.direction) < 1e-9) throw KeyError("ray.direction", "must not be zero");
}

}  // namespace

struct Pointers::Parts {
    explicit Parts(Show& show) : targets(show), gestures(targets), script(targets) {}

    void check_sheet(SheetId sheet) const {
        if (targets.has(sheet)) return;
        throw KeyError("sheet", std::string(sheet.in_field ? "the field" : "the scene") +
                                    " has no sheet " + std::to_string(sheet.index));
    }

    const StateTable& table(SheetId sheet) const {
        check_sheet(sheet);
        const StateTable* const found = targets.table(sheet);
        if (found == nullptr) throw KeyError("sheet", "it has no states");
        return *found;
    }

    Gesture send(int id, Phase phase, const Ray& ray) {
        const Gestures::Pointer before = gestures.pointer(id);
        const Gesture gesture = gestures.point(id, phase, {ray});
        const Gestures::Pointer after = gestures.pointer(id);
        if (before.gesture != Gesture::none || after.gesture != Gesture::none ||
            before.over != after.over) {
            const bool only_aims =
                phase == Phase::move && !after.drives_state && length(after.tip - before.tip) > 0 &&
                (after.gesture == Gesture::grab || after.gesture == Gesture::handle);
            recording.add({static_cast<Cue::Action>(phase), id, targets.world().time(), ray},
                          only_aims);
        }
        return gesture;
    }

    // A host's ids may be anything, and must not be taken for the script's.
    int own_id(int id) {
        if (const auto found = ids.find(id); found != ids.end()) return found->second;
        if (ids.size() == limits::pointers) {
            const auto idle = std::ranges::find_if(ids, [&](const auto& entry) {
                return gestures.pointer(entry.second).gesture == Gesture::none;
            });
            if (idle == ids.end())
                throw KeyError("id", "at most " + std::to_string(limits::pointers) +
                                         " pointers may be down at once");
            send(idle->second, Phase::leave, {});
            ids.erase(idle);
        }
        int own = script.free_id();
        while (std::ranges::any_of(ids, [&](const auto& entry) { return entry.second == own; }))
            ++own;
        return ids[id] = own;
    }

    Targets targets;
    Gestures gestures;
    ScriptPlayer script;
    Recording recording;
    std::map<int, int> ids;
};

Pointers::Pointers(Show& show) : parts_(std::make_unique<Parts>(show)) {}

Pointers::~Pointers() = default;
Pointers::Pointers(Pointers&& other) noexcept = default;
Pointers& Pointers::operator=(Pointers&& other) noexcept = default;

std::optional<Hit> Pointers::pick(const Ray& ray) {
    check_ray(ray);
    return parts_->targets.pick(ray, Targets::Detail::threads);
}

Gesture Pointers::send(int id, Phase phase, const Ray& ray) {
    if (phase != Phase::leave) {
        check_ray(ray);
        return parts_->send(parts_->own_id(id), phase, ray);
    }
    if (const auto left = parts_->ids.extract(id)) parts_->send(left.mapped(), phase, {});
    return Gesture::none;
}

bool Pointers::wheel(double delta) {
    if (!in_reach(delta))
        throw KeyError("delta", "must be finite, and within " + number_text(limits::pointer_reach));
    if (!parts_->gestures.wheel(delta)) return false;
    parts_->recording.add({.action = Cue::Action::wheel,
                           .id = parts_->script.free_id(),
                           .time = parts_->targets.world().time(),
                           .delta = delta});
    return true;
}

bool Pointers::key(Button key, bool pressed) {
    if (!parts_->gestures.key(key, pressed)) return false;
    parts_->recording.add({.action = Cue::Action::key,
                           .id = parts_->script.free_id(),
                           .time = parts_->targets.world().time(),
                           .key = key,
                           .pressed = pressed});
    return true;
}

std::optional<Vec3d> Pointers::handle(int sheet) {
    parts_->check_sheet({sheet});
    return parts_->targets.handle(sheet);
}

void Pointers::set_state(SheetId sheet, const std::string& state) {
    check_state_name(parts_->table(sheet), state, "state");
    if (parts_->gestures.touches().state(sheet) == state) return;
    parts_->gestures.touches().go(sheet, state);
    parts_->recording.add({.action = Cue::Action::state,
                           .id = parts_->script.free_id(),
                           .time = parts_->targets.world().time(),
                           .sheet = sheet,
                           .state = state});
}

std::string Pointers::state(SheetId sheet) const {
    parts_->table(sheet);
    return parts_->gestures.touches().state(sheet);
}

std::string Pointers::recording() const {
    const Show& show = parts_->targets.show();
    return parts_->recording.text(show.file(), parts_->targets.world().time());
}

bool Pointers::before_step(double step) {
    parts_->script.play(parts_->gestures, step);
    return parts_->gestures.advance(step);
}

Overlay Pointers::overlay(const SceneFile& file) const {
    return parts_->gestures.touches().overlay(file);
}

void Pointers::follow_file() {
    parts_->script.read();
    parts_->gestures.touches().follow_file();
}

void Pointers::keep(Archive& archive) {
    archive.keep(parts_->gestures, parts_->script, parts_->ids);
    Archive::check(parts_->ids.size() <= limits::pointers);
    for (const auto& [id, own] : parts_->ids) Archive::check(is_count(own));
    if (archive.loading()) parts_->recording.break_off();
}

bool Pointers::at_rest() const {
    return parts_->script.is_over() && parts_->gestures.at_rest();
}

}  // namespace tatter
