#include "io/gltf/part.hpp"

#include <algorithm>
#include <cmath>

namespace tatter::gltf {
namespace {

// three.js keeps a mesh's targets as the layers of a texture, and WebGL 2 promises only 256.
constexpr std::size_t longest_reel = 127;  // frames after its first

// Blender ignores the normals of targets, and carries those of the base along with each face. So a
// face should have some area in the base, and normals that are not exactly its own, or it is flat.
Pose base_of(const Part& part, const std::vector<Pose>& poses) {
    const auto area = [&](const Pose& pose) {
        float sum = 0;
        for (const auto& [a, b, c] : part.triangles)
            sum += length(
                cross(pose[b].position - pose[a].position, pose[c].position - pose[a].position));
        return sum;
    };
    Pose base = part.grows ? *std::ranges::max_element(poses, {}, area) : poses[0];
    for (Point& point : base)
        point.normal = normalized(point.normal + Vec3f{0.0011f, 0.0013f, 0.0017f});
    return base;
}

// The face's positions, or its normals, as floats. For a base and for moves alike.
std::vector<float> on_face(const std::vector<Point>& points, bool normals, int face, float lift) {
    const float side = face == 0 ? 1 : -1;
    std::vector<float> floats;
    floats.reserve(3 * points.size());
    for (const Point& point : points) {
        const Vec3f value =
            normals ? point.normal * side : point.position + (point.normal * (side * lift));
        floats.insert(floats.end(), {value.x, value.y, value.z});
    }
    return floats;
}

template <class Integer>
int add_rounded(Container& file, std::vector<float>& floats, float most) {
    std::vector<Integer> integers;
    integers.reserve(floats.size());
    for (float& value : floats) {
        value = std::round(value * most);
        integers.push_back(static_cast<Integer>(value));
    }
    file.quantize();
    return file.add_view(std::as_bytes(std::span(integers)));
}

// A sparse accessor, of integers if they can hold it.
int add_moves(Container& file, std::vector<float> floats, bool normals, int indices,
              std::size_t vertices) {
    const bool small = std::ranges::all_of(floats, [](float value) { return abs(value) <= 1; });
    Component type = Component::f32;
    int values = 0;
    if (!small) {
        values = file.add_view(std::as_bytes(std::span(floats)));
    } else if (normals) {
        type = Component::i8;
        values = add_rounded<std::int8_t>(file, floats, 127);
    } else {
        type = Component::i16;
        values = add_rounded<std::int16_t>(file, floats, 32767);
    }
    const std::size_t count = floats.size() / 3;
    Vec3f low = count < vertices ? Vec3f{} : Vec3f{floats[0], floats[1], floats[2]};
    Vec3f high = low;
    for (std::size_t i = 0; i < floats.size(); i += 3) {
        low = min(low, Vec3f{floats[i], floats[i + 1], floats[i + 2]});
        high = max(high, Vec3f{floats[i], floats[i + 1], floats[i + 2]});
    }
    const Json sparse =
        object({{"count", count},
                {"indices",
                 object({{"bufferView", indices},
                         {"componentType", static_cast<int>(Container::index_type(vertices))}})},
                {"values", object({{"bufferView", values}})}});
    return file.add(List::accessors, object({{"componentType", static_cast<int>(type)},
                                             {"normalized", small ? true : Json()},
                                             {"count", vertices},
                                             {"type", "VEC3"},
                                             {"min", normals ? Json() : low},
                                             {"max", normals ? Json() : high},
                                             {"sparse", sparse}}));
}

// What all the reels of a part share, for one face.
struct Layout {
    int indices = 0;
    Json uvs;
};

Layout add_layout(Container& file, const Part& part, int face, std::size_t vertices) {
    std::vector<std::uint32_t> indices;
    for (const Triangle& corners : part.triangles)
        indices.insert(indices.end(), {corners[0], corners[1 + face], corners[2 - face]});
    Layout layout;
    layout.indices =
        file.add(List::accessors,
                 object({{"bufferView", file.add_indices(indices, vertices, Use::indices)},
                         {"componentType", static_cast<int>(Container::index_type(vertices))},
                         {"count", indices.size()},
                         {"type", "SCALAR"}}));
    std::vector<float> uvs;
    for (const auto& [u, v] : part.uvs) uvs.insert(uvs.end(), {face == 0 ? u : 1 - u, v});
    if (!uvs.empty()) layout.uvs = file.add_floats(uvs, 2, Use::vertices);
    return layout;
}

int add_mesh(Container& file, const Part& part, const std::string& name,
             const std::vector<Layout>& layouts, const Pose& base, const Morph& morph) {
    std::vector<int> moved;
    moved.reserve(morph.targets.size());
    for (const Target& target : morph.targets)
        moved.push_back(file.add_indices(target.vertices, base.size(), Use::other));
    std::vector<Json> primitives;
    for (int face = 0; const Layout& layout : layouts) {
        std::vector<Json> targets;
        for (std::size_t i = 0; i < moved.size(); ++i) {
            const auto moves = [&](bool normals) {
                return add_moves(file, on_face(morph.targets[i].moves, normals, face, part.lift),
                                 normals, moved[i], base.size());
            };
            targets.push_back(object({{"POSITION", moves(false)}, {"NORMAL", moves(true)}}));
        }
        const auto at_rest = [&](bool normals) {
            return file.add_floats(on_face(base, normals, face, part.lift), 3, Use::vertices);
        };
        const Json attributes = object(
            {{"POSITION", at_rest(false)}, {"NORMAL", at_rest(true)}, {"TEXCOORD_0", layout.uvs}});
        primitives.push_back(object({{"attributes", attributes},
                                     {"indices", layout.indices},
                                     {"material", part.materials[face++]},
                                     {"targets", list(targets)}}));
    }
    return file.add(
        List::meshes,
        object({{"name", name.c_str()},
                {"primitives", list(primitives)},
                {"weights", list({morph.weights.begin(),
                                  morph.weights.begin() + std::ssize(morph.targets)})}}));
}

// By its scale, from one frame until just before another. Each switch comes a moment early, so that
// rounding cannot put a frame on its wrong side.
void show(Output& out, int node, std::size_t from, std::size_t until) {
    std::vector<float> times = {0};
    std::vector<float> scales(3, from == 0 ? 1 : 0);
    for (const std::size_t frame : {from, until}) {
        if (frame == 0 || frame == out.times.size()) continue;
        times.push_back(std::lerp(out.times[frame - 1], out.times[frame], 0.99f));
        scales.insert(scales.end(), 3, frame == from ? 1 : 0);
    }
    if (times.size() == 1) return;
    const int input = out.file.add_floats(times, 1);
    out.file.animate(node, "scale", input, out.file.add_floats(scales, 3), true);
}

}  // namespace

int Output::add_rigid(const Part& part, const Pose& shape) {
    return add_mesh(file, part, part.name, {add_layout(file, part, 0, shape.size())}, shape, {});
}

void Output::add(const Part& part) {
    if (part.triangles.empty()) return;
    std::vector<Layout> layouts;
    Reel reel = {std::vector<Pose>(1), {}, part.tolerance, part.exact_until};
    std::vector<Pose>& poses = reel.poses;
    part.place(part.first, poses[0]);
    for (int face = 0; face < 2 && part.materials[face] >= 0; ++face)
        layouts.push_back(add_layout(file, part, face, poses[0].size()));

    // Each reel starts with the pose that the one before ended on.
    for (std::size_t from = part.first;; from += longest_reel) {
        const std::size_t to = min(from + longest_reel, part.last);
        poses.erase(poses.begin(), poses.end() - 1);
        for (std::size_t frame = from + 1; frame <= to; ++frame) {
            poses.push_back(poses.back());
            part.place(frame, poses.back());
        }
        reel.times = std::span(times).subspan(from, poses.size());
        const Pose base = base_of(part, poses);
        const Morph morph = morph_of(reel, base);
        const std::string name = from == 0 ? part.name : part.name + "-" + std::to_string(from);
        const int node = file.add(
            List::nodes, object({{"name", name.c_str()},
                                 {"mesh", add_mesh(file, part, name, layouts, base, morph)},
                                 {"scale", from == 0 ? Json() : Vec3f{}}}));
        if (!morph.targets.empty()) {
            const int input = file.add_floats(reel.times, 1);
            file.animate(node, "weights", input, file.add_floats(morph.weights, 1));
        }
        show(*this, node, from, to == part.last ? to + 1 : to);
        if (to == part.last) return;
    }
}

}  // namespace tatter::gltf
