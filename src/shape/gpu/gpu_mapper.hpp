// Runs a stack over many points in a compute pass.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "gpu/device.hpp"
#include "shape/program.hpp"

namespace tatter::shape {

// A Mapper. It compiles one shader for each sequence of kinds that it meets.
class GpuMapper {
public:
    explicit GpuMapper(std::shared_ptr<gpu::Device> device);

    void operator()(const Program& program, Points& points);

private:
    const gpu::ComputePipeline& pipeline_for(const std::vector<Kind>& kinds);
    gpu::BufferRange upload(gpu::Buffer& buffer, std::span<const float> floats);

    std::shared_ptr<gpu::Device> device_;
    gpu::Layout layout_;
    std::map<std::vector<Kind>, gpu::ComputePipeline> pipelines_;
    gpu::Buffer numbers_;
    gpu::Buffer floats_;
};

}  // namespace tatter::shape
