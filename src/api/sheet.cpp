// What a host does to one sheet: grabs, blades, scores and scrolls.
#include "world/sheet.hpp"
#include "api/world.hpp"
#include "scene/consistency.hpp"
#include "world/rolled_paper.hpp"

namespace tatter::api {
namespace {

// Its handle is the owner of its hand.
struct GrabRecord final : Object {
    GrabRecord(WorldRecord& of, int on) : world(of), sheet(on) {}

    // Null if the scene has since lost the sheet.
    Actor* actor() const {
        const bool there = std::cmp_less(sheet, world.show.scene().sheets.size());
        return there ? &world.show.world().actor(sheet) : nullptr;
    }

    WorldRecord& world;
    int sheet;
};

GrabRecord& grab_of(tt_context* tt, tt_grab grab) {
    return tt->handles.find<GrabRecord>(grab.bits, "grab");
}

tt_sheet_kind kind_of(const SheetSpec& spec) {
    if (!spec.is_paper()) return TT_SHEET_CLOTH;
    if (spec.strip) return TT_SHEET_STRIP;
    return is_simulated(spec) ? TT_SHEET_PAPER : TT_SHEET_POSED;
}

void expect(bool suits, const char* what) {
    if (!suits) throw Error(TT_UNSUPPORTED, "sheet", std::string("must be ") + what);
}

std::array<Pair, 2> line_of(tt_vec2 from, tt_vec2 to) {
    constexpr double shortest = 1e-9;  // m
    const std::array ends = {place(from, "from"), place(to, "to")};
    if (std::hypot(to.x - from.x, to.y - from.y) < shortest) {
        throw KeyError("to", "must differ from `from`");
    }
    return ends;
}

}  // namespace

void release_orphans(tt_context* tt, tt_world world) {
    constexpr std::uint64_t least_handle = std::uint64_t{1} << 32;  // below it are the pointers
    Show& show = world_of(tt, world).show;
    for (int sheet = 0; std::cmp_less(sheet, show.scene().sheets.size()); ++sheet) {
        Actor& actor = show.world().actor(sheet);
        for (int slot = 0; slot < limits::active_grabs; ++slot) {
            const std::uint64_t owner = actor.hand_owner(slot);
            if (owner >= least_handle && !tt->handles.belongs_to(owner, world.bits))
                actor.open_hand(owner);
        }
    }
}

}  // namespace tatter::api

using namespace tatter;
using namespace tatter::api;

tt_status tt_grab_create(tt_context* tt, tt_world world, int sheet, tt_vec2 at, tt_grab* grab) {
    return guard(tt, [&] {
        tt_grab& made = output(grab, "grab");
        WorldRecord& record = world_to_change(tt, world);
        GrabSpec style;
        style.at = place(at, "at");
        expect(kind_of(record.spec(sheet)) != TT_SHEET_POSED, "simulated, or a strip");
        if (!lies_on(record.spec(sheet), style.at)) return;
        const std::uint64_t handle =
            tt->handles.add(std::make_unique<GrabRecord>(record, sheet), world.bits);
        if (record.show.world().actor(sheet).close_hand(handle, style)) {
            made = {handle};
        } else {
            tt->handles.remove(handle);
        }
    });
}

tt_status tt_grab_move(tt_context* tt, tt_grab grab, tt_vec3 offset) {
    return guard(tt, [&] {
        const GrabRecord& hand = grab_of(tt, grab);
        const Vec3d aim = hand.world.show.world().unturned(place(offset, "offset"));
        if (Actor* const actor = hand.actor()) actor->aim_hand(grab.bits, aim);
    });
}

tt_status tt_grab_release(tt_context* tt, tt_grab grab) {
    return guard(tt, [&] {
        const GrabRecord& hand = grab_of(tt, grab);
        if (Actor* const actor = hand.actor()) actor->open_hand(grab.bits);
        ++hand.world.touches;
        tt->handles.remove(grab.bits);
    });
}

tt_status tt_grab_get_info(tt_context* tt, tt_grab grab, tt_grab_info* info) {
    return guard(tt, [&] {
        tt_grab_info& told = output(info, "info");
        const GrabRecord& hand = grab_of(tt, grab);
        if (const Actor* const actor = hand.actor()) {
            const std::optional<double> force = actor->hand_force(grab.bits);
            told = {force.has_value(), force.value_or(0)};
        }
    });
}

tt_status tt_sheet_get_info(tt_context* tt, tt_world world, int sheet, tt_sheet_info* info) {
    return guard(tt, [&] {
        tt_sheet_info& told = output(info, "info");
        WorldRecord& record = world_of(tt, world);
        const SheetSpec& spec = record.spec(sheet);
        const SheetReport report = record.show.world().actor(sheet).report();
        told = {kind_of(spec),       to_c(spec.size),     spec.material.thickness,
                report.mass,         report.nodes,        report.pieces,
                report.broken_warps, report.broken_picks, report.asleep};
    });
}

tt_status tt_sheet_scroll(tt_context* tt, tt_world world, int sheet, double scroll) {
    return guard(tt, [&] {
        WorldRecord& record = world_to_change(tt, world);
        if (abs(finite(scroll, "scroll")) > 1e6) {
            throw KeyError("scroll", "must be from -1,000,000 to 1,000,000");
        }
        expect(kind_of(record.spec(sheet)) == TT_SHEET_STRIP, "a strip");
        dynamic_cast<RolledPaper&>(record.show.world().actor(sheet)).set_scroll(scroll);
    });
}

tt_status tt_sheet_score(tt_context* tt, tt_world world, int sheet, tt_vec2 from, tt_vec2 to,
                         double angle) {
    return guard(tt, [&] {
        WorldRecord& record = world_to_change(tt, world);
        const auto [start, end] = line_of(from, to);
        if (abs(finite(angle, "angle")) > 180) throw KeyError("angle", "must be from -180 to 180");
        expect(kind_of(record.spec(sheet)) == TT_SHEET_PAPER, "simulated paper");
        record.show.world().sheet(sheet).score({.from = start, .to = end, .angle = angle});
    });
}

tt_status tt_sheet_cut(tt_context* tt, tt_world world, int sheet, tt_vec2 from, tt_vec2 to) {
    return guard(tt, [&] {
        WorldRecord& record = world_to_change(tt, world);
        const auto [start, end] = line_of(from, to);
        expect(is_simulated(record.spec(sheet)), "cloth or simulated paper");
        record.show.world().sheet(sheet).cut(start, end);
    });
}

tt_status tt_sheet_probe(tt_context* tt, tt_world world, int sheet, tt_vec2 at, tt_vec3* position) {
    return guard(tt, [&] {
        tt_vec3& told = output(position, "position");
        WorldRecord& record = world_of(tt, world);
        const Pair point = place(at, "at");
        if (!lies_on(record.spec(sheet), point)) {
            throw KeyError("at",
                           "must lie on the sheet, which has " + extent_text(record.spec(sheet)));
        }
        told = to_c(record.show.world().probe(sheet, point));
    });
}
