#include "scene/consistency.hpp"

#include <algorithm>
#include <cmath>

#include "math/vec.hpp"
#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "scene/lines.hpp"
#include "scene/pointer_script.hpp"
#include "scene/weave_keys.hpp"
#include "scene/wording.hpp"
#include "scene/wrong_units.hpp"

namespace tatter {
namespace {

constexpr double edge_slack = 1e-9;  // m; half a size and its decimal spelling may round apart
constexpr double least = 1e-6;       // length of a direction

void check_at_most(std::int64_t count, std::int64_t most, const std::string& path,
                   const std::string& things, const std::string& remedy) {
    if (count > most) {
        throw KeyError(path, "needs " + count_text(count) + " " + things + ", and the limit is " +
                                 count_text(most) + "; " + remedy);
    }
}

void check_path_start(const std::vector<PathRow>& rows, double start, const std::string& owner) {
    if (!rows.empty() && rows.front()[0] <= start) {
        throw KeyError(path_to(owner, "path.0"),
                       "its time, " + number_text(rows.front()[0]) +
                           " s, must come after the start at " + number_text(start) +
                           " s; times count from the start of the scene, and a path begins at no "
                           "offset by itself");
    }
}

void check_rect(const SheetSpec& sheet, const Rect& rect, const std::string& owner) {
    const auto [x0, y0, x1, y1] = rect;
    if (x0 > x1 || y0 > y1) {
        throw KeyError(path_to(owner, "rect"), "must be x0, y0, x1, y1 with x0 <= x1 and y0 <= y1");
    }
    const Pair nearest_to_center = {std::clamp(0.0, x0, x1), std::clamp(0.0, y0, y1)};
    if (!lies_on(sheet, nearest_to_center)) {
        throw KeyError(path_to(owner, "rect"),
                       "must touch the sheet, which has " + extent_text(sheet));
    }
}

void check_holds(const SheetSpec& sheet, const std::vector<HoldSpec>& holds,
                 const std::string& path) {
    for (std::size_t i = 0; i < holds.size(); ++i) {
        check_rect(sheet, holds[i].rect, path_to(path, i));
        check_path_start(holds[i].path, 0, path_to(path, i));
    }
}

void check_loads(const SheetSpec& sheet, const std::string& path) {
    for (std::size_t i = 0; i < sheet.loads.size(); ++i) {
        const LoadSpec& load = sheet.loads[i];
        check_rect(sheet, load.rect, path_to(path, i));
        if (load.release && *load.release <= load.start) {
            throw KeyError(path_to(path_to(path, i), "release"),
                           "must come after the start at " + number_text(load.start) + " s");
        }
    }
}

void check_grabs(const SheetSpec& sheet, const std::string& path) {
    for (std::size_t i = 0; i < sheet.grabs.size(); ++i) {
        const GrabSpec& grab = sheet.grabs[i];
        const std::string hand = path_to(path, i);
        if (!lies_on(sheet, grab.at)) {
            throw KeyError(path_to(hand, "at"),
                           "must lie on the sheet, which has " + extent_text(sheet));
        }
        if (grab.release && *grab.release <= grab.start) {
            throw KeyError(path_to(hand, "release"),
                           "must come after the start at " + number_text(grab.start) + " s");
        }
        check_path_start(grab.path, grab.start, hand);
        const auto active = std::ranges::count_if(sheet.grabs, [&](const GrabSpec& other) {
            return other.start <= grab.start && (!other.release || grab.start < *other.release);
        });
        if (active > limits::active_grabs) {
            throw KeyError(path, std::to_string(active) + " grabs hold the sheet at " +
                                     number_text(grab.start) + " s, and at most " +
                                     std::to_string(limits::active_grabs) +
                                     " may at once; release one sooner");
        }
    }
}

// Nothing for paper that leaves its grid to its shape, which asks for far fewer than the limits.
std::optional<std::array<int, 2>> known_grid(const SheetSpec& sheet) {
    return sheet.is_paper() ? sheet.grid : node_counts(sheet);
}

void check_grid(const SheetSpec& sheet, const std::string& path) {
    if (sheet.grid && !sheet.is_paper()) {
        throw KeyError(path_to(path, "grid"),
                       "the grid of a woven sheet follows its yarns: set yarnsPerSpan (warps and "
                       "picks between nodes, such as [9, 6]) instead, or make it paper with a "
                       "material.base such as \"office-paper\"");
    }
    const std::optional<std::array<int, 2>> grid = known_grid(sheet);
    if (!grid) {
        return;
    }
    const auto [across, up] = *grid;
    if (sheet.is_paper() && is_simulated(sheet) &&
        std::min(across, up) < limits::fewest_simulated_nodes) {
        throw KeyError(path_to(path, "grid"),
                       "must have at least " + std::to_string(limits::fewest_simulated_nodes) +
                           " nodes each way for simulated paper to bend, not " +
                           std::to_string(across) + " x " + std::to_string(up));
    }
    const std::string cause = path_to(path, sheet.grid ? "grid" : "size");
    const std::string remedy =
        sheet.grid ? "make the grid coarser"
                   : "make the sheet smaller or yarnsPerSpan larger" + size_advice(sheet);
    check_at_most(std::max(across, up), limits::nodes_along_side, cause, "nodes along a side",
                  remedy);
    check_at_most(std::int64_t{across} * up, limits::nodes_in_sheet, cause, "nodes", remedy);
    if (const int most = (std::min(across, up) - 1) / 2; sheet.frame.collar > most) {
        throw KeyError(path_to(path, "frame.collar"),
                       "would hold all of the sheet's " + std::to_string(across) + " x " +
                           std::to_string(up) + " nodes; it must be at most " +
                           std::to_string(most));
    }
}

void check_strip(const SheetSpec& sheet, const std::string& path) {
    check_strip_is_unshaped(sheet.shape, path_to(path, "strip"));
    check_strip_length(*sheet.strip, sheet.size[1] / sheet.unit, strip_panels,
                       path_to(path, "size"));
    if (!sheet.pins.empty() || !sheet.clamps.empty() || sheet.frame.collar > 0) {
        throw KeyError(path_to(path, "strip"),
                       "hangs from its roll, so it takes no pins, clamps or frame; a grab can "
                       "hold it");
    }
}

void check_paper_material(const MaterialSpec& material, const std::string& path) {
    for (const auto& [key, figures] :
         {std::pair{"bending", material.bending}, {"stretch", material.stretch}}) {
        if (std::min(figures[0], figures[1]) <= 0) {
            throw KeyError(path_to(path, key), "must be above 0 both ways for paper");
        }
    }
}

void check_collider(const ColliderSpec& collider, const std::string& path) {
    if (length(to_vec(collider.normal)) < least) {
        throw KeyError(path_to(path, "normal"), "must be a direction, not zero");
    }
    check_path_start(collider.path, 0, path);
}

void check_view(const CameraSpec& camera, const LightsSpec& lights) {
    const Vec3d up = to_vec(camera.up);
    if (length(up) < least) {
        throw KeyError("camera.up", "must be a direction, not zero");
    }
    if (camera.position && camera.target) {
        const Vec3d view = to_vec(*camera.target) - to_vec(*camera.position);
        if (length(view) < least) {
            throw KeyError("camera.target", "must differ from camera.position");
        }
        if (length(cross(normalized(view), normalized(up))) < least) {
            throw KeyError("camera.up", "must not point along the line from position to target");
        }
    }
    for (const auto& [path, light] : {std::pair{"lights.key.position", &lights.key},
                                      {"lights.overhead.position", &lights.overhead}}) {
        if (length(to_vec(light->position)) < least) {
            throw KeyError(path, "must not be the origin, where its irradiance is measured");
        }
    }
}

}  // namespace

void check_sheet(const SheetSpec& sheet, const std::string& path) {
    const bool is_strip = sheet.is_paper() && sheet.strip;
    if (const double side = std::max(sheet.size[0], is_strip ? 0 : sheet.size[1]);
        side > limits::sheet_side) {
        throw KeyError(path_to(path, "size"), "must be at most " + number_text(limits::sheet_side) +
                                                  " m, not " + number_text(side) +
                                                  ", unless it is the length of a strip" +
                                                  size_advice(sheet));
    }
    check_grid(sheet, path);
    if (is_strip) {
        check_strip(sheet, path);
    }
    if (sheet.settle && sheet.pins.empty() && sheet.clamps.empty() && sheet.frame.collar == 0) {
        throw KeyError(path_to(path, "settle"),
                       "needs a pin, a clamp or a frame for the sheet to hang from");
    }
    if (sheet.is_paper()) {
        check_paper_material(sheet.material, path_to(path, "material"));
    } else {
        schema::check_woven(sheet, path);
        for (std::size_t i = 0; i < sheet.cutouts.size(); ++i) {
            check_rect(sheet, sheet.cutouts[i].rect, path_to(path_to(path, "cutouts"), i));
        }
    }
    schema::check_lines(sheet, path);
    check_holds(sheet, sheet.pins, path_to(path, "pins"));
    check_holds(sheet, sheet.clamps, path_to(path, "clamps"));
    check_loads(sheet, path_to(path, "loads"));
    check_grabs(sheet, path_to(path, "grabs"));
}

void check_strip_is_unshaped(const shape::ShapeSpec& shape, const std::string& path) {
    if (shape.deformers || shape.behavior) {
        throw KeyError(path, std::string("a strip cannot have ") +
                                 (shape.deformers ? "deformers" : "a behavior") +
                                 ": it is partly wound on its roll, so there is no flat sheet to "
                                 "shape; remove one or the other");
    }
}

void check_strip_length(const StripSpec& strip, double length, double panels,
                        const std::string& path) {
    if (const double most = max_strip_length(strip.perforation, panels); length > most) {
        throw KeyError(path, "a strip with a perforation of " + number_text(strip.perforation) +
                                 " must be at most " + number_text(most) + " units long, not " +
                                 number_text(length) + "; shorten it or lengthen perforation");
    }
}

bool lies_on(const SheetSpec& sheet, const Pair& at) {
    return std::abs(at[0]) <= (sheet.size[0] / 2) + edge_slack &&
           std::abs(at[1]) <= (sheet.size[1] / 2) + edge_slack;
}

std::string extent_text(const SheetSpec& sheet) {
    const auto span = [&](int axis) {
        const std::string half = number_text(sheet.size[axis] / 2);
        return "from -" + half + " to " + half + " m";
    };
    return "x " + span(0) + " and y " + span(1);
}

Bulk Bulk::of(const SheetSpec& sheet) {
    const auto [across, up] = known_grid(sheet).value_or(std::array{0, 0});
    const std::int64_t count = std::int64_t{across} * up;
    return {count,
            sheet.is_paper() ? 0 : count * sheet.yarns_per_span[0] * sheet.yarns_per_span[1]};
}

void Bulk::check(const std::string& when) const {
    const std::string remedy = "use fewer or smaller sheets";
    check_at_most(nodes, limits::nodes_in_scene, "sheets", "nodes " + when, remedy);
    check_at_most(crossings, limits::crossings_in_scene, "sheets", "yarn crossings " + when,
                  remedy);
}

void check_consistency(const Scene& scene) {
    check_at_most(std::llround(scene.seconds / scene.timestep), limits::steps, "seconds", "steps",
                  "shorten the run or lengthen timestep");
    Bulk bulk;
    for (std::size_t i = 0; i < scene.sheets.size(); ++i) {
        check_sheet(scene.sheets[i], path_to("sheets", i));
        bulk.add(Bulk::of(scene.sheets[i]));
    }
    bulk.check("in all");
    for (std::size_t i = 0; i < scene.colliders.size(); ++i) {
        check_collider(scene.colliders[i], path_to("colliders", i));
    }
    check_view(scene.camera, scene.lights);
    check_pointers(scene);
}

}  // namespace tatter
