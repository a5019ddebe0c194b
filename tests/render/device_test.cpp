#include "gpu/device.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include "render/shared_device.hpp"

namespace tatter::gpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Words = std::array<std::uint32_t, 4>;

class GpuDevice : public testing::Test {
protected:
    Buffer storage_holding(const Words& words) {
        Buffer buffer = device.create_buffer("words", BufferKind::storage, sizeof(words));
        device.write(buffer, std::as_bytes(std::span(words)));
        return buffer;
    }

    Words read(const Buffer& buffer, std::uint64_t offset = 0) {
        Words words = {};
        device.read(buffer, std::as_writable_bytes(std::span(words)), offset);
        return words;
    }

    Device& device = *shared_device();
};

TEST_F(GpuDevice, DispatchesRunInOrderEachWithItsOwnUniforms) {
    const Shader shader = device.create_shader("append", R"(
        @group(0) @binding(0) var<uniform> digit: u32;
        @group(0) @binding(1) var<storage, read_write> numbers: array<u32>;
        @compute @workgroup_size(1) fn append(@builtin(global_invocation_id) id: vec3u) {
            numbers[id.x] = numbers[id.x] * 10u + digit;
        })");
    const Layout layout =
        device.create_layout(Stages::compute, {Binding::dynamic_uniform, Binding::storage});
    const std::uint32_t stride = device.limits().uniform_alignment;
    const Buffer digits = device.create_buffer("digits", BufferKind::uniform, stride * 3ULL);
    const Buffer numbers = storage_holding({1, 2, 3, 4});
    const BindGroup group = device.create_bind_group(layout, {BufferRange{digits, 0, 4}, numbers});

    Commands commands = device.record();
    commands.use(device.create_compute_pipeline(shader, "append", {layout}));
    for (std::uint32_t i = 0; i < 3; ++i) {
        const std::array digit = {7 + i};
        const std::array offset = {i * stride};
        device.write(digits, std::as_bytes(std::span(digit)), offset[0]);
        commands.bind(0, group, offset);
        commands.dispatch(4 - i);
    }
    commands.dispatch(1);
    device.submit(std::move(commands));
    EXPECT_THAT(read(numbers), ElementsAre(17899, 2789, 378, 47));
}

TEST_F(GpuDevice, AReadbackBufferServesAgainAndAgain) {
    const Buffer words = storage_holding({1, 2, 3, 4});
    const Buffer readback = device.create_buffer("readback", BufferKind::readback, 20);
    for (const std::uint32_t cleared : {0U, 1U}) {
        Commands commands = device.record();
        commands.clear(words, 4, cleared * 4ULL);
        commands.copy(words, 0, readback, 4, 16);
        device.submit(std::move(commands));
        EXPECT_THAT(read(readback, 4), ElementsAre(1, cleared == 1 ? 0 : 2, 3, 4));
    }
}

TEST_F(GpuDevice, MistakesThrowAndLeaveItUsable) {
    EXPECT_THAT([&] { device.create_shader("typo", "fn f() { missing(); }"); },
                ThrowsMessage<Error>(testing::AllOf(HasSubstr("typo"), HasSubstr("missing"))));
    const std::uint64_t too_large = device.limits().buffer_size + 4;
    EXPECT_THAT([&] { device.create_buffer("huge", BufferKind::storage, too_large); },
                ThrowsMessage<Error>(HasSubstr("huge")));

    const Buffer words = storage_holding({1, 2, 3, 4});
    Commands overrun = device.record();
    overrun.clear(words, 8, 16);
    EXPECT_THROW(device.submit(std::move(overrun)), Error);
    Commands no_pipeline = device.record();
    no_pipeline.dispatch(1);
    EXPECT_THROW(device.submit(std::move(no_pipeline)), Error);
    EXPECT_THROW(device.record().draw(3), Error);
    EXPECT_THROW(read(words, 4), Error);

    EXPECT_THAT(read(words), ElementsAre(1, 2, 3, 4));
}

TEST_F(GpuDevice, HardwareIsOfferedExactlyWhenItIsTheBest) {
    EXPECT_EQ(Device::open_hardware() == nullptr, device.is_software());
}

// Drivers read their environment once, so each of these opens a device in a new process.
class GpuDeviceDeathTest : public testing::Test {
protected:
    GpuDeviceDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

TEST_F(GpuDeviceDeathTest, OpensSilentlyWithNoDesktop) {
    const auto open = [] {
        unsetenv("XDG_RUNTIME_DIR");
        unsetenv("NODEVICE_SELECT");
        std::_Exit(Device::open()->name().empty() ? 1 : 0);
    };
    EXPECT_EXIT(open(), testing::ExitedWithCode(0), "^$");
}

TEST_F(GpuDeviceDeathTest, SaysWhatToInstallWhenThereIsNoDriver) {
    const auto open = [] {
        setenv("VK_DRIVER_FILES", "no-such-driver.json", 1);
        try {
            Device::open();
        } catch (const Error& error) {
            std::cerr << error.what();
        }
        std::_Exit(Device::open_hardware() == nullptr ? 0 : 1);
    };
    EXPECT_EXIT(open(), testing::ExitedWithCode(0), "install a Vulkan driver");
}

}  // namespace
}  // namespace tatter::gpu
