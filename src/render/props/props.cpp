#include "render/props/props.hpp"

#include <cmath>

#include "math/rotation.hpp"
#include "scene/color.hpp"

namespace tatter::render {
namespace {

constexpr double box_bevel = 0.015;  // of its shortest side: enough for an edge to catch the light

// All the points within `radius` of a box. With no box it is a sphere, and with a line a capsule.
struct Rounded {
    Vec3d half;
    double radius = 0;
    Mat3d turn = Mat3d::diagonal(1);
    Vec3d shift;
};

// Columns that are at right angles, of which the last is along `axis`.
Mat3d basis_along(const Vec3d& axis) {
    const Vec3d z = dot(axis, axis) > 0 ? normalized(axis) : Vec3d{0, 0, 1};
    const Vec3d x = normalized(cross(abs(z.y) < 0.9 ? Vec3d{0, 1, 0} : Vec3d{1, 0, 0}, z));
    return transposed(Mat3d{x, cross(z, x), z});
}

Rounded shape_of(const ColliderSpec& spec, const Mat3d& turn) {
    if (spec.type == ColliderType::sphere) return {{}, spec.radius, turn, {}};
    if (spec.type == ColliderType::capsule) {
        const Vec3d axis = to_vec(spec.to) - to_vec(spec.from);
        return {{0, 0, length(axis) / 2},
                spec.radius,
                turn * basis_along(axis),
                turn * (to_vec(spec.from) + (axis / 2.0))};
    }
    const Vec3d size = to_vec(spec.size);
    const double bevel = box_bevel * min(size.x, min(size.y, size.z));
    return {(size / 2.0) - Vec3d{bevel, bevel, bevel},
            bevel,
            turn * world_rotation(to_vec(spec.rotation)),
            {}};
}

template <class Place>
void add_patch(PropMesh& mesh, std::size_t columns, std::size_t rows, Place place) {
    for (std::size_t y = 0; y < rows; ++y) {
        for (std::size_t x = 0; x < columns; ++x) {
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            const auto below = static_cast<std::uint32_t>(here - columns);
            mesh.vertices.push_back(place(x, y));
            if (x > 0 && y > 0) mesh.quads.push_back({below - 1, below, here, here - 1});
        }
    }
}

// Each face of the enclosing box is drawn in onto the shape. `bends` is the steps in an eighth of a
// turn, and `flats` those along a side.
PropMesh mesh_of(const Rounded& shape, int bends, int flats) {
    std::array<std::vector<double>, 3> stops;
    for (int axis = 0; axis < 3; ++axis) {
        const double half = shape.half[axis];
        const auto bent = [&](int step) {
            return half + (shape.radius * std::tan(radians(45.0 * step / bends)));
        };
        for (int i = bends; i > 0; --i) stops[axis].push_back(-bent(i));
        for (int i = 0; i < flats && half > 0; ++i)
            stops[axis].push_back(half * ((2.0 * i / flats) - 1));
        stops[axis].push_back(half);
        for (int i = 1; i <= bends; ++i) stops[axis].push_back(bent(i));
    }
    PropMesh mesh;
    for (int face = 0; face < 6; ++face) {
        const int axis = face % 3;
        const int across = (axis + (face < 3 ? 1 : 2)) % 3;
        const int up = 3 - axis - across;
        add_patch(mesh, stops[across].size(), stops[up].size(), [&](std::size_t x, std::size_t y) {
            Vec3d outer;
            outer[axis] = (face < 3 ? 1 : -1) * (shape.half[axis] + shape.radius);
            outer[across] = stops[across][x];
            outer[up] = stops[up][y];
            const Vec3d core = max(min(outer, shape.half), -shape.half);
            const Vec3d normal = normalized(outer - core);
            return PropMesh::Vertex{
                vec_cast<float>((shape.turn * (core + (normal * shape.radius))) + shape.shift),
                vec_cast<float>(shape.turn * normal)};
        });
    }
    return mesh;
}

bool is_ground(const ColliderSpec& spec) {
    return spec.visible && spec.type == ColliderType::plane && spec.path.empty() &&
           normalized(to_vec(spec.normal)).y > 1 - 1e-9;
}

}  // namespace

PropMesh plane_mesh(const Vec3f& normal, float reach) {
    constexpr int half_steps = 24;
    const Mat3d basis = basis_along(vec_cast<double>(normal));
    // The steps are finest in the middle, where the sheets are.
    const auto stop = [&](std::size_t step) {
        const double share = (static_cast<double>(step) / half_steps) - 1;
        return reach * share * (0.3 + (0.7 * square(share)));
    };
    PropMesh mesh;
    add_patch(mesh, (2 * half_steps) + 1, (2 * half_steps) + 1, [&](std::size_t x, std::size_t y) {
        return PropMesh::Vertex{vec_cast<float>(basis * Vec3d{stop(x), stop(y), 0}), normal};
    });
    return mesh;
}

Props::Props(const Scene& scene)
    : colliders_(scene.colliders),
      turn_(rotation_about(1, radians(scene.staging ? scene.staging->turn : 0))) {
    for (std::size_t i = 0; i < colliders_.size() && scene.staging; ++i) {
        const ColliderSpec& spec = colliders_[i];
        if (is_ground(spec) && (!ground_ || spec.point[1] > ground()->point[1])) ground_ = i;
    }
    for (std::size_t i = 0; i < colliders_.size(); ++i) {
        const ColliderSpec& spec = colliders_[i];
        if (!spec.visible || ground_ == i) continue;
        Prop& prop = all_.emplace_back();
        prop.collider = i;
        prop.is_plane = spec.type == ColliderType::plane;
        prop.color = to_linear(parse_color(spec.color).value_or(Color{}));
        prop.normal = vec_cast<float>(turn_ * normalized(to_vec(spec.normal)));
        if (prop.is_plane) continue;
        const bool box = spec.type == ColliderType::box;
        const Rounded shape = shape_of(spec, turn_);
        prop.mesh = mesh_of(shape, box ? 1 : 8, 14);
        prop.coarse = mesh_of(shape, box ? 1 : 2, 5);
    }
}

void Props::move_to(const Snapshot& snapshot) {
    const std::vector<Vec3d>& offsets = snapshot.collider_offsets;
    for (Prop& prop : all_) {
        const Vec3d offset = prop.collider < offsets.size() ? offsets[prop.collider] : Vec3d{};
        prop.center = vec_cast<float>(turn_ * (to_vec(colliders_[prop.collider].point) + offset));
    }
}

}  // namespace tatter::render
