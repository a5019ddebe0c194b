// A sheet's surface as the flat arrays of a tt_mesh.
#pragma once

#include <tatter/mesh.h>

#include <utility>
#include <vector>

#include "scene/tuples.hpp"
#include "sheet/elements.hpp"
#include "sheet/paper_surface.hpp"

namespace tatter::api {

class Arrays {
public:
    tt_mesh update(const PaperSurface& paper, const Pair& size) {
        start();
        for (const PaperVertex& vertex : paper.vertices) {
            positions_.push_back(vertex.position);
            normals_.push_back(vertex.normal);
            for (int axis = 0; axis < 2; ++axis) {
                next_.uvs.push_back((vertex.at[axis] / static_cast<float>(size[axis])) + 0.5f);
            }
        }
        flatten(paper.triangles, next_.indices);
        return finish();
    }

    tt_mesh update(const Surface& cloth, const Pair& /*size*/) {
        start();
        const auto [across, up] = cloth.grid;
        for (int node = 0; node < across * up; ++node) {
            const int row = node / across;
            positions_.push_back(cloth.nodes[node].position);
            next_.uvs.push_back(static_cast<float>(node % across) / static_cast<float>(across - 1));
            next_.uvs.push_back(static_cast<float>(row) / static_cast<float>(up - 1));
        }
        const Elements elements = elements_of(cloth);
        flatten(elements.triangles, next_.indices);
        flatten(elements.lines, next_.lines);
        normals_.resize(positions_.size());
        for (const auto& [a, b, c] : elements.triangles) {
            const Vec3f area = cross(positions_[b] - positions_[a], positions_[c] - positions_[a]);
            for (const int corner : {a, b, c}) normals_[corner] += area;
        }
        for (Vec3f& normal : normals_) {
            const float size = length(normal);
            normal = size > 0 ? normal / size : Vec3f{0, 0, 1};
        }
        return finish();
    }

private:
    struct Topology {
        std::vector<float> uvs;
        std::vector<std::uint32_t> indices;
        std::vector<std::uint32_t> lines;

        bool operator==(const Topology&) const = default;
    };

    template <class Element>
    static void flatten(const std::vector<Element>& elements, std::vector<std::uint32_t>& into) {
        into.clear();
        for (const Element& element : elements) {
            for (const auto corner : element) into.push_back(corner);
        }
    }

    void start() {
        positions_.clear();
        normals_.clear();
        next_.uvs.clear();
        next_.lines.clear();
    }

    tt_mesh finish() {
        static_assert(sizeof(Vec3f) == 3 * sizeof(float));
        if (revision_ == 0 || next_ != given_) {
            std::swap(next_, given_);
            ++revision_;
        }
        return {reinterpret_cast<const float*>(positions_.data()),
                reinterpret_cast<const float*>(normals_.data()),
                given_.uvs.data(),
                positions_.size(),
                given_.indices.data(),
                given_.indices.size(),
                given_.lines.data(),
                given_.lines.size(),
                revision_};
    }

    std::vector<Vec3f> positions_;
    std::vector<Vec3f> normals_;
    Topology given_;
    Topology next_;
    std::uint64_t revision_ = 0;
};

}  // namespace tatter::api
