// The device's multigrid against the scalar one, on seeded matrices with pins and cut links.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <random>

#include "render/shared_device.hpp"
#include "solve/machine.hpp"

namespace tatter::solve {
namespace {

class HostField {
public:
    HostField(const Grid& grid, int planes)
        : layout_{{}, planes, grid.stride()}, values_(Field::size_for(grid, planes)) {}

    float& at(int plane, Offset node) { return values_[layout_.index(plane, node.x, node.y)]; }
    void add(int plane, Offset node, const Mat3f& block) {
        for (int k = 0; k < 9; ++k) {
            at(plane + k, node) += block[k / 3][k % 3];
        }
    }
    const std::vector<float>& values() const { return values_; }

    Field upload(Machine& machine) const {
        Field field = layout_;
        field.array = machine.floats(static_cast<int>(values_.size()));
        machine.write(field.array, values_);
        return field;
    }

private:
    Field layout_;
    std::vector<float> values_;
};

// A sum of squares, and so positive definite: a mass at each node, a stiff spring along each link,
// and a weak term with an unsymmetric block for every neighbour.
struct System {
    Grid grid;
    HostField couplings = {grid, 54};
    HostField diagonal = {grid, 9};
    HostField free = {grid, 1};
    HostField links = {grid, 2};
    HostField residual = {grid, 3};
    std::mt19937 random{11};

    float draw() { return std::uniform_real_distribution<float>(-1, 1)(random); }
    Vec3f draw_vec() { return {draw(), draw(), draw()}; }

    void add_square(Offset node, int neighbour, const Vec3f& here, const Vec3f& there) {
        const Offset to = stencil_offsets[neighbour];
        diagonal.add(0, node, outer(here, here));
        diagonal.add(0, {node.x + to.x, node.y + to.y}, outer(there, there));
        couplings.add(9 * neighbour, node, outer(here, there));
    }

    void add_node(Offset node, float stiffness, float weak) {
        diagonal.add(0, node, Mat3f::diagonal(0.1f));
        free.at(0, node) = draw() < 0.85f ? 1 : 0;
        for (int k = 0; k < 3; ++k) {
            residual.at(k, node) = draw();
        }
        for (int k = 0; k < 6; ++k) {
            const Offset to = stencil_offsets[k];
            if (node.x + to.x < 0 || node.x + to.x >= grid.width || node.y + to.y >= grid.height) {
                continue;
            }
            const Vec3f lever = draw_vec() * std::sqrt(weak);
            add_square(node, k, lever, draw_vec() * (0.3f * std::sqrt(weak)) - lever);
            if (std::abs(to.x) + to.y == 1 && draw() < 0.7f) {
                Vec3f direction = draw_vec() * 0.2f;
                direction[to.y] += 1;
                add_square(node, k, direction * std::sqrt(stiffness),
                           direction * -std::sqrt(stiffness));
                links.at(to.y, node) = 1;
            }
        }
    }
};

System make_system(const Grid& grid, float stiffness, float weak) {
    System system = {grid};
    for (int node = 0; node < grid.nodes(); ++node) {
        system.add_node({node % grid.width, node / grid.width}, stiffness, weak);
    }
    return system;
}

class Preconditioner {
public:
    Preconditioner(const System& system, Backend backend)
        : machine_(make_machine(system.grid, {backend, 1, shared_device()})),
          fields_{system.couplings.upload(*machine_), system.diagonal.upload(*machine_),
                  system.free.upload(*machine_),      system.links.upload(*machine_),
                  system.residual.upload(*machine_),  HostField(system.grid, 3).upload(*machine_)} {
        machine_->attach_multigrid(fields_);
        Program program;
        program.passes = {{FactorPass{}}, {PreconditionPass{}, {Counter{0}, true}}};
        program.counters = 1;
        program.results = fields_.correction.array;
        program_ = machine_->load(program);
    }

    void set_diagonal(const std::vector<float>& values) {
        machine_->write(fields_.diagonal.array, values);
    }
    std::vector<float> correction(bool skipped = false) {
        const std::span<const float> results =
            machine_->run(program_, std::array{skipped ? 1 : 0}, fields_.correction.array.size)
                .results;
        return {results.begin(), results.end()};
    }

private:
    std::unique_ptr<Machine> machine_;
    MultigridFields fields_;
    int program_;
};

double relative_difference(const std::vector<float>& found, const std::vector<float>& expected) {
    double error = 0;
    double size = 0;
    for (std::size_t k = 0; k < expected.size(); ++k) {
        error += square<double>(found[k] - expected[k]);
        size += square<double>(expected[k]);
    }
    return std::sqrt(error / size);
}

double difference_from_scalar(const System& system) {
    return relative_difference(Preconditioner(system, Backend::gpu).correction(),
                               Preconditioner(system, Backend::scalar).correction());
}

class GpuMultigridOn : public testing::TestWithParam<Grid> {};

TEST_P(GpuMultigridOn, MatchesTheScalarOne) {
    EXPECT_LT(difference_from_scalar(make_system(GetParam(), 30, 1)), 1e-5);
    // As stiff for its mass as denim, where rounding is a ten-thousandth of the softest terms.
    EXPECT_LT(difference_from_scalar(make_system(GetParam(), 1e7f, 1e3f)), 2e-3);
}

// The last has lines too long for a workgroup's lanes and memory, and its short way ends with two
// lines merging.
INSTANTIATE_TEST_SUITE_P(Grids, GpuMultigridOn,
                         testing::Values(Grid{2, 2}, Grid{37, 22}, Grid{6, 2803}),
                         [](const auto& size) {
                             return std::to_string(size.param.width) + "x" +
                                    std::to_string(size.param.height);
                         });

TEST(GpuMultigrid, ReplacesALostPivotAsTheScalarOneDoes) {
    System system = make_system({2, 2}, 0, 0);
    system.free.at(0, {1, 0}) = 1;
    system.diagonal.add(0, {1, 0}, {{0, 0.3f, 0}, {0.3f, 0, 0}, {}});  // no longer definite
    EXPECT_LT(difference_from_scalar(system), 1e-5);
}

TEST(GpuMultigrid, ObeysItsGateAndRecoversFromAMatrixThatIsNotANumber) {
    const System system = make_system({37, 22}, 30, 1);
    Preconditioner preconditioner(system, Backend::gpu);
    EXPECT_EQ(preconditioner.correction(true), HostField(system.grid, 3).values());
    const std::vector<float> first = preconditioner.correction();

    preconditioner.set_diagonal(
        std::vector(system.diagonal.values().size(), std::numeric_limits<float>::quiet_NaN()));
    EXPECT_NE(preconditioner.correction(), first);
    preconditioner.set_diagonal(system.diagonal.values());
    EXPECT_EQ(preconditioner.correction(), first);
}

}  // namespace
}  // namespace tatter::solve
