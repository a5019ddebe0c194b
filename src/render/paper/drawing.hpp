// One sheet of paper on the GPU.
#pragma once

#include <cstdint>
#include <vector>

#include "render/paper/light_maps.hpp"
#include "render/paper/look.hpp"
#include "render/paper/programs.hpp"
#include "render/paper/rim.hpp"

namespace tatter::render::paper {

class Drawing {
public:
    Drawing(gpu::Device& device, Programs& programs, const SheetSpec& spec, std::size_t index,
            const Faces& faces);

    // Whether it is the size that this was made for. Then the other two can bring it up to date.
    bool suits(const SheetSpec& spec) const;
    void restyle(const SheetSpec& spec);
    void print(const Faces& faces);

    void update(const PaperSurface& given, const Viewer& eye, View view);
    void prepare(gpu::Commands& commands, const FrameGroups& frame) const;
    void draw(gpu::Commands& commands, Phase phase);

    float distance() const { return distance_; }  // m from the camera to its middle

private:
    struct Mesh {
        gpu::Buffer vertices;
        gpu::Buffer indices;
        std::uint32_t count = 0;
    };

    void set_look(const SheetSpec& spec);
    void cut_edges();
    void lay_out(const PaperSurface& paper);
    void update_faces(const PaperSurface& paper, const std::vector<float>& crumpling,
                      const Viewer& eye);
    void update_look(const PaperSurface& paper, bool crumpled);
    void bind();
    bool sheer() const { return lit_ && look_.opacity < 1; }
    void draw(gpu::Commands& commands, const Mesh& mesh, Part part);

    gpu::Device& device_;
    Programs& programs_;
    shape::Outline flat_;
    double unit_;
    bake::Outline outline_;
    Look look_;
    Features features_;
    UniformBlock<Look> uniforms_;
    std::array<gpu::Texture, 2> prints_;
    std::array<gpu::Texture, 2> tears_;
    LightMap shade_;
    LightMap ambient_;
    gpu::Buffer lines_;
    gpu::Buffer stack_;
    gpu::BindGroup group_;  // null when it must be made again

    std::uint64_t layout_ = 0;
    std::vector<std::uint32_t> off_sheet_;  // vertices that the light maps do not reach
    Rim rim_;
    Mesh faces_;
    Mesh rim_mesh_;
    bool lit_ = true;
    float distance_ = 0;
};

}  // namespace tatter::render::paper
