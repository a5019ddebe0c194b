// The CPU merges boxes with code of its own, so every back end is held to the definition.
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "render/shared_device.hpp"
#include "solve/machine.hpp"

namespace tatter::solve {
namespace {

BoxLevel level_on(Machine& machine, const Grid& grid) {
    const int size = Field::size_for(grid, box_plane::count);
    return {{machine.floats(size), box_plane::count, grid.stride()}, grid, {}};
}

void expect_least_of_children(Backend backend, const Grid& grid) {
    const auto machine = make_machine(grid, {backend, 2, shared_device()});
    const BoxLevel fine = level_on(*machine, grid);
    const BoxLevel coarse = level_on(*machine, {(grid.width + 3) / 4, (grid.height + 3) / 4});
    std::mt19937 random(grid.width);
    std::vector<float> given(fine.boxes.array.size);  // the padding too, which must not count
    for (float& value : given) value = std::uniform_real_distribution<float>(-1, 1)(random);
    machine->write(fine.boxes.array, given);
    Program program;
    program.passes = {{ItemPass{MergeBoxes{fine, coarse}, coarse.grid.nodes() * box_plane::count}}};
    program.counters = 1;
    machine->run(machine->load(program), {}, 0);
    std::vector<float> found(coarse.boxes.array.size);
    machine->read(coarse.boxes.array, found);

    for (int plane = 0; plane < box_plane::count; ++plane) {
        std::map<int, float> least;
        for (int node = 0; node < grid.nodes(); ++node) {
            const int x = node % grid.width;
            const int y = node / grid.width;
            float& parent =
                least.try_emplace(coarse.boxes.index(plane, x / 4, y / 4), 1.0f).first->second;
            parent = std::min(parent, given[fine.boxes.index(plane, x, y)]);
        }
        for (const auto& [index, value] : least) ASSERT_EQ(found[index], value) << grid.width;
    }
}

TEST(Boxes, MergeToTheLeastOfTheirChildrenOnEveryBackEnd) {
    for (const Backend backend : {Backend::scalar, Backend::cpu, Backend::gpu}) {
        for (const Grid grid : {Grid{1, 1}, Grid{14, 6}, Grid{64, 8}, Grid{131, 23}})
            expect_least_of_children(backend, grid);
    }
}

}  // namespace
}  // namespace tatter::solve
