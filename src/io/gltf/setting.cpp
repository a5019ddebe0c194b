#include "io/gltf/setting.hpp"

#include <algorithm>
#include <numbers>

#include "render/viewer.hpp"

namespace tatter::gltf {
namespace {

// x, y, z and w, by Shepperd's method: from the row with the largest of their squares.
std::array<float, 4> quaternion_of(const Vec3f& x, const Vec3f& y, const Vec3f& z) {
    const std::array<std::array<float, 4>, 4> rows = {{
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    }};
    int best = 0;
    for (int i = 1; i < 4; ++i) best = rows[i][i] > rows[best][best] ? i : best;
    std::array<float, 4> result = rows[best];
    for (float& part : result) part /= 2 * sqrt(rows[best][best]);
    return result;
}

Json first_of(const std::vector<float>& values, int width) {
    return list({values.begin(), values.begin() + width});
}

// Unless they are all the same.
void animate(Output& out, int node, const char* path, const std::vector<float>& values, int width) {
    if (std::equal(values.begin() + width, values.end(), values.begin())) return;
    const int times = out.file.add_floats(out.times, 1);
    out.file.animate(node, path, times, out.file.add_floats(values, width));
}

}  // namespace

Setting::Setting(const Scene& scene)
    : props_(scene), staged_(scene.staging.has_value()), centers_(props_.all().size()) {
    for (const SheetSpec& sheet : scene.sheets) {
        if (sheet.strip) pile_reach_ = max(pile_reach_, static_cast<float>(sheet.size[0]));
    }
}

void Setting::add(const Scene& scene, const Snapshot& snapshot) {
    props_.move_to(snapshot);
    if (cameras_.empty()) facing_ = render::facing_of(snapshot);
    if (cameras_.empty() ||
        (!scene.camera.position && std::ranges::all_of(scene.sheets, &SheetSpec::is_paper)))
        subject_.include(snapshot, props_);
    cameras_.push_back(scene.camera);
    for (std::size_t i = 0; i < centers_.size(); ++i) {
        const Vec3f& center = props_.all()[i].center;
        centers_[i].insert(centers_[i].end(), {center.x, center.y, center.z});
    }
}

void Setting::write(Output& out, double aspect) {
    for (std::size_t i = 0; i < centers_.size(); ++i) {
        const render::Prop& prop = props_.all()[i];
        if (prop.is_plane) continue;
        Part part = {.name = "collider" + std::to_string(prop.collider)};
        part.materials = out.materials.add_plain(part.name.c_str(), prop.color);
        for (const auto& [a, b, c, d] : prop.mesh.quads)
            part.triangles.insert(part.triangles.end(), {{a, b, c}, {a, c, d}});
        Pose shape;
        for (const auto& [position, normal] : prop.mesh.vertices)
            shape.push_back({position, normal});
        const int node =
            out.file.add(List::nodes, object({{"name", part.name.c_str()},
                                              {"mesh", out.add_rigid(part, shape)},
                                              {"translation", first_of(centers_[i], 3)}}));
        animate(out, node, "translation", centers_[i], 3);
    }
    if (pile_reach_ > 0) subject_.include_floor(pile_reach_);
    write_camera(out, aspect);
}

void Setting::write_camera(Output& out, double aspect) const {
    std::vector<float> places;
    std::vector<float> turns;
    constexpr int height = 10000;
    const auto width = static_cast<int>(aspect * height);
    render::Viewer eye;
    float near = 1e9f;
    for (std::size_t frame = 0; frame < cameras_.size(); ++frame) {
        const auto view = [&](std::size_t of) {
            const CameraSpec& camera = cameras_[of];
            return std::tie(camera.position, camera.target, camera.up);
        };
        if (frame == 0 || view(frame) != view(frame - 1))
            eye = render::camera_viewer(cameras_[frame], staged_, width, height, subject_, facing_);
        near = min(near, eye.near);
        places.insert(places.end(), {eye.origin.x, eye.origin.y, eye.origin.z});
        const auto turn = quaternion_of(normalized(eye.x), normalized(eye.y), -eye.z);
        // Of the two that mean the same, the nearer to the last.
        float agreement = 0;
        for (std::size_t i = 0; i < 4 && frame > 0; ++i)
            agreement += turn[i] * turns[turns.size() - 4 + i];
        for (const float part : turn) turns.push_back(agreement < 0 ? -part : part);
    }
    const Json lens =
        object({{"yfov", static_cast<float>(cameras_[0].field_of_view * std::numbers::pi / 180)},
                {"aspectRatio", static_cast<float>(aspect)},
                {"znear", near},
                {"zfar", max(5000 * near, 10 * eye.distance)}});
    const int camera =
        out.file.add(List::cameras, object({{"type", "perspective"}, {"perspective", lens}}));
    const int node = out.file.add(List::nodes, object({{"name", "camera"},
                                                       {"camera", camera},
                                                       {"translation", first_of(places, 3)},
                                                       {"rotation", first_of(turns, 4)}}));
    animate(out, node, "translation", places, 3);
    animate(out, node, "rotation", turns, 4);
}

}  // namespace tatter::gltf
