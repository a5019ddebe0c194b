#include "play/pointers/script_player.hpp"

namespace tatter {

void ScriptPlayer::read() {
    script_ = targets_.show().file().scene.pointers;
    due_.clear();
    free_id_ = 0;
    if (script_) {
        for (const double time : start_times(script_->cues)) {
            free_id_ = max(free_id_, script_->cues[due_.size()].id + 1);
            due_.push_back({time, due_.size()});
        }
    }
    std::ranges::sort(due_, {}, &Due::time);
    std::erase_if(glides_, [&](const Glide& glide) { return glide.cue >= due_.size(); });
}

bool ScriptPlayer::is_over() const {
    return glides_.empty() && (due_.empty() || due_.back().time < played_until_);
}

// From the scene's camera, or from the front if that places itself.
Aim ScriptPlayer::aim_through(const Vec3d& point) const {
    constexpr double distance = 100;  // m
    const std::optional<Triple>& camera = targets_.show().scene().camera.position;
    const Vec3d eye = camera ? to_vec(*camera) : point + Vec3d{0, 0, distance};
    return {{eye, point - eye}, point};
}

std::optional<Aim> ScriptPlayer::aim_of(const Cue& cue, const std::optional<Vec3d>& from) const {
    if (const auto& ray = cue.ray)
        return Aim{{{(*ray)[0], (*ray)[1], (*ray)[2]}, {(*ray)[3], (*ray)[4], (*ray)[5]}}};
    const double unit = targets_.show().scene().file_unit;
    const auto shown = [&](const Triple& given) { return targets_.turn() * to_vec(given) * unit; };
    if (cue.to) return aim_through(shown(*cue.to));
    if (cue.by) return aim_through(from.value_or(Vec3d()) + shown(*cue.by));
    const Pair at = cue.at ? Pair{(*cue.at)[0] * unit, (*cue.at)[1] * unit} : Pair();
    if (cue.zone) {
        const DropZone& zone = *std::ranges::find(script_->zones, *cue.zone, &DropZone::name);
        return aim_through(targets_.pad(zone).point(at));
    }
    if (!cue.names_sheet() || cue.action == Cue::Action::state || !targets_.has(cue.target()))
        return std::nullopt;
    const Vec3d point = targets_.probe(cue.target(), at);
    Aim aim = aim_through(point);
    aim.hit = {cue.target(), at, point};
    return aim;
}

void ScriptPlayer::advance(Gestures& gestures, Glide& glide, double share) const {
    const Cue& cue = script_->cues[glide.cue];
    if (glide.from && glide.to && glide.to->point) {
        const Vec3d point = *glide.from + ((*glide.to->point - *glide.from) * share);
        gestures.point(cue.id, Phase::move, aim_through(point));
    }
    if (cue.action == Cue::Action::wheel) gestures.wheel(cue.delta * (share - glide.share));
    glide.share = share;
}

void ScriptPlayer::finish(Gestures& gestures, Glide& glide) const {
    const Cue& cue = script_->cues[glide.cue];
    const Gestures::Pointer pointer = gestures.pointer(cue.id);
    Aim aim = glide.to.value_or(pointer.aim);
    // The material that was named may have moved since.
    if (aim.hit && cue.action == Cue::Action::down && targets_.has(aim.hit->sheet)) {
        const Hit hit = {aim.hit->sheet, aim.hit->at, targets_.probe(aim.hit->sheet, aim.hit->at)};
        aim = aim_through(hit.position);
        aim.hit = hit;
    }
    if (cue.action == Cue::Action::state) {
        if (targets_.table(cue.target()) != nullptr) gestures.touches().go(cue.target(), cue.state);
    } else if (cue.action == Cue::Action::key) {
        gestures.key(cue.key, cue.pressed);
    } else if (cue.action == Cue::Action::wheel) {
        if (glide.to) gestures.point(cue.id, Phase::move, aim);
        gestures.wheel(cue.delta * (1 - glide.share));
    } else if ((glide.to || cue.action != Cue::Action::move) &&
               (length(aim.ray.direction) > 0 || cue.action == Cue::Action::leave)) {
        gestures.point(cue.id, static_cast<Phase>(cue.action), aim);
    }
}

void ScriptPlayer::play(Gestures& gestures, double step) {
    const double time = targets_.world().time();
    const double until = time + (step / 2);
    // Returns whether it is over.
    const auto carry_on = [&](Glide& glide) {
        const bool ends = glide.transition.began + glide.transition.duration < until;
        if (ends) {
            finish(gestures, glide);
        } else {
            advance(gestures, glide, glide.transition.share(time + step));
        }
        return ends;
    };
    for (auto glide = glides_.begin(); glide != glides_.end();)
        glide = carry_on(*glide) ? glides_.erase(glide) : glide + 1;

    std::vector<Due> begun(
        std::ranges::lower_bound(due_, played_until_, {}, &Due::time),
        std::ranges::lower_bound(due_, max(until, played_until_), {}, &Due::time));
    played_until_ = max(until, played_until_);
    std::ranges::sort(begun, {}, &Due::cue);
    for (const Due& due : begun) {
        const Cue& cue = script_->cues[due.cue];
        const Gestures::Pointer pointer = gestures.pointer(cue.id);
        const std::optional<Vec3d> from =
            pointer.gesture != Gesture::none ? pointer.tip : pointer.aim.point;
        Glide glide = {due.cue,
                       {due.time, cue.duration, Ease::named(cue.ease).value_or(Ease())},
                       from,
                       aim_of(cue, from)};
        if (!carry_on(glide)) glides_.push_back(glide);
    }
}

}  // namespace tatter
