// A scene's visible colliders, as meshes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scene/scene.hpp"
#include "sheet/snapshot.hpp"

namespace tatter::render {

struct PropMesh {
    struct Vertex {
        Vec3f position;
        Vec3f normal;
    };

    std::vector<Vertex> vertices;
    std::vector<std::array<std::uint32_t, 4>> quads;  // anticlockwise from outside
};

struct Prop {
    std::size_t collider = 0;  // its place in the scene
    bool is_plane = false;
    Vec3f color;   // linear
    Vec3f center;  // m, now
    Vec3f normal;  // of a plane
    // About the centre, and empty for a plane. The coarse one has a quad for each surfel.
    PropMesh mesh;
    PropMesh coarse;
};

// They are turned by Staging::turn, as the sheets of a snapshot already are.
class Props {
public:
    explicit Props(const Scene& scene);

    void move_to(const Snapshot& snapshot);
    const std::vector<Prop>& all() const { return all_; }
    // In a staged scene, the highest plane that is level and still. The sweep's floor stands for
    // it.
    const ColliderSpec* ground() const { return ground_ ? &colliders_[*ground_] : nullptr; }

private:
    std::vector<ColliderSpec> colliders_;
    Mat3d turn_;
    std::optional<std::size_t> ground_;
    std::vector<Prop> all_;
};

// A square of this half side, about the origin.
PropMesh plane_mesh(const Vec3f& normal, float reach);

}  // namespace tatter::render
