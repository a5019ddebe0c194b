// What is round the sheets: the camera and the solid colliders.
#pragma once

#include "io/gltf/part.hpp"
#include "render/subject.hpp"

namespace tatter::gltf {

class Setting {
public:
    explicit Setting(const Scene& scene);

    void add(const Scene& scene, const Snapshot& snapshot);
    // The camera frames the clip as the renderer would, in a picture of this shape.
    void write(Output& out, double aspect);

private:
    void write_camera(Output& out, double aspect) const;

    render::Props props_;
    render::Subject subject_;
    bool staged_;
    float pile_reach_ = 0;  // m that a strip will spread over the floor
    Vec3f facing_;
    std::vector<CameraSpec> cameras_;          // by frame
    std::vector<std::vector<float>> centers_;  // for each prop, three to a frame
};

}  // namespace tatter::gltf
