// The embedding contract, from the side of a host that has its own WebGPU device.
#include <gtest/gtest.h>
#include <tatter/desktop.h>
#include <tatter/tatter.h>

#include <cmath>
#include <cstring>
#include <numbers>

#include "gpu/adapters.hpp"
#include "gpu/device.hpp"
#include "gpu/native.hpp"
#include "support/programs.hpp"

namespace tatter::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

#define OK(call) ASSERT_EQ(call, TT_OK) << tt_error(tt)

// With the default limits, but for this one.
gpu::Handle host_device(std::uint32_t sampled_textures = WGPU_LIMIT_U32_UNDEFINED) {
    static const auto* const adapter =
        new gpu::Handle(gpu::list_adapters(gpu::create_instance()).at(0));
    WGPULimits limits;
    std::memset(&limits, 0xff, sizeof(limits));  // each is then undefined
    limits.nextInChain = nullptr;
    limits.maxSampledTexturesPerShaderStage = sampled_textures;
    WGPUDevice device = nullptr;
    WGPUDeviceDescriptor descriptor;
    std::memset(&descriptor, 0, sizeof(descriptor));
    descriptor.requiredLimits = &limits;
    const auto keep = [](WGPURequestDeviceStatus, WGPUDevice opened, WGPUStringView, void* result,
                         void*) { *static_cast<WGPUDevice*>(result) = opened; };
    wgpuAdapterRequestDevice(
        gpu::native<WGPUAdapter>(*adapter), &descriptor,
        {nullptr, WGPUCallbackMode_AllowSpontaneous, keep, static_cast<void*>(&device), nullptr});
    return gpu::own(device, wgpuDeviceRelease);
}

class Embedding : public testing::Test {
protected:
    static constexpr int side = 64;

    void TearDown() override { tt_context_destroy(tt); }

    // A sheet 0.1 m square that hangs by its top edge, seen square on.
    void start(const char* material = "\"printer\", \"grid\": [7, 7]") {
        const std::string scene = std::string(R"({"tatter": 1,
            "camera": {"position": [0, 0, 1], "target": [0, 0, 0], "fieldOfView": 10},
            "sheets": [{"size": [0.1, 0.1], "pins": [{"rect": [-1, 0.049, 1, 1]}], "material": )") +
                                  material + "}]}";
        tt_world_def world = tt_world_def_default();
        world.source.text = scene.c_str();
        world.threads = 1;
        OK(tt_world_create(tt, &world, &def.world));
        OK(tt_device_adopt(tt, device.native.get(), &def.device));
        def.width = def.height = side;
        OK(tt_view_create(tt, &def, &view));
    }

    // As R, G, B and A, whatever the format.
    Bytes encoded() {
        auto* const native = gpu::native<WGPUDevice>(device);
        const auto host = gpu::Device::adopt(native);
        const gpu::Texture target = host->create_texture(
            "target", {side, side, static_cast<gpu::Format>(def.format), 1, 1, true});
        const gpu::Buffer buffer =
            host->create_buffer("picture", gpu::BufferKind::readback, 4 * side * side);
        const gpu::Handle encoder =
            gpu::own(wgpuDeviceCreateCommandEncoder(native, nullptr), wgpuCommandEncoderRelease);
        EXPECT_EQ(tt_view_encode(tt, view, encoder.native.get(), target.native.get()), TT_OK)
            << tt_error(tt);
        gpu::Commands rest = gpu::Commands::borrow(encoder.native.get());
        rest.copy(target, buffer, 4 * side);
        host->submit(std::move(rest));
        Bytes bytes = host->read(buffer);
        for (std::size_t i = 0; def.format >= TT_FORMAT_BGRA8 && i < bytes.size(); i += 4)
            std::swap(bytes[i], bytes[i + 2]);
        return bytes;
    }

    bool stale() {
        bool result = false;
        EXPECT_EQ(tt_view_is_stale(tt, view, &result), TT_OK);
        return result;
    }

    gpu::Handle device = host_device();
    tt_context* tt = tt_context_create();
    tt_view_def def = tt_view_def_default();
    tt_view view = {};
};

TEST_F(Embedding, EveryFormatHoldsThePicturePremultiplied) {
    def.transparent = true;
    start();
    OK(tt_world_set(tt, def.world, "lights.key.color", "[1, 0.3, 0.1]"));
    OK(tt_world_set_number(tt, def.world, "camera.exposure", 0.2));
    Bytes straight(4 * side * side);
    OK(tt_view_read(tt, view, straight.data(), straight.size()));
    const std::uint8_t* const middle = &straight[4 * ((side * side / 2) + (side / 2))];
    EXPECT_GT(middle[0], middle[2] + 30);
    EXPECT_LT(middle[0], 230);
    EXPECT_EQ(middle[3], 255);
    EXPECT_EQ(straight[3], 0);

    for (const tt_format format :
         {TT_FORMAT_RGBA8, TT_FORMAT_RGBA8_SRGB, TT_FORMAT_BGRA8, TT_FORMAT_BGRA8_SRGB}) {
        def.format = format;
        OK(tt_view_create(tt, &def, &view));
        const Bytes bytes = encoded();
        double worst = 0;
        int partial = 0;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            const double alpha = straight[i | 3] / 255.0;
            worst = std::max(worst, std::abs(bytes[i] - (straight[i] * (i % 4 == 3 ? 1 : alpha))));
            partial += alpha > 0.2 && alpha < 0.8 ? 1 : 0;
        }
        EXPECT_LT(worst, 1.6) << format;
        EXPECT_GT(partial, 0);
    }
}

TEST_F(Embedding, DrawsClothWithDefaultLimitsAndOnlyWhileItMoves) {
    start("\"denim\", \"yarnsPerSpan\": [24, 16]");
    const Bytes first = encoded();
    EXPECT_FALSE(stale());
    const auto settle = [&] {
        tt_world_info info = {};
        for (int i = 0; i < 600 && !info.asleep; ++i) {
            OK(tt_view_update(tt, view, 0.04, 0));
            OK(tt_world_get_info(tt, def.world, &info));
        }
        ASSERT_TRUE(info.asleep);
    };
    settle();
    EXPECT_TRUE(stale());
    for (int i = 0; i < 30 && stale(); ++i) {  // loose threads may swing a little longer
        encoded();
        OK(tt_view_update(tt, view, 0.04, 0));
    }
    EXPECT_FALSE(stale());

    OK(tt_world_set_number(tt, def.world, "camera.exposure", 3));
    EXPECT_TRUE(stale());
    const std::size_t green = (4 * ((side * side / 2) + (side / 2))) + 1;
    EXPECT_GT(encoded()[green], first[green] + 20);
}

TEST_F(Embedding, ADragFollowsThePointerAtAnyPixelRatioAndFrameRate) {
    start();
    const double metres = 2 * std::tan(5 * std::numbers::pi / 180) / 100;  // in a logical pixel
    // The pointer moves steadily for 1/6 s. Returns where the paper that it took then is.
    const auto drag = [&](int ratio, int frames) {
        tt_world_reset(tt, def.world);
        tt_view_set_size(tt, view, 150 * ratio, 100 * ratio, 150, 100);
        tt_gesture gesture = TT_GESTURE_NONE;
        tt_view_pointer(tt, view, 3, TT_POINTER_DOWN, 90, 70, 0, &gesture);
        EXPECT_EQ(gesture, TT_GESTURE_GRAB) << tt_error(tt);
        for (int frame = 1; frame <= frames; ++frame) {
            const double share = static_cast<double>(frame) / frames;
            tt_view_pointer(tt, view, 3, TT_POINTER_MOVE, 90, 70 - (10 * share), share * 1000 / 6,
                            nullptr);
            EXPECT_EQ(tt_view_update(tt, view, 1.0 / 6 / frames, share * 1000 / 6), TT_OK);
        }
        tt_vec3 held = {};
        EXPECT_EQ(tt_sheet_probe(tt, def.world, 0, {15 * metres, -20 * metres}, &held), TT_OK);
        tt_view_pointer(tt, view, 3, TT_POINTER_LEAVE, 0, 0, 1000.0 / 6, nullptr);
        tt_view_update(tt, view, 0, 1000.0 / 6);
        return held;
    };
    const tt_vec3 every_step = drag(1, 20);
    EXPECT_NEAR(every_step.x, 15 * metres, 2 * metres);
    EXPECT_NEAR(every_step.y, -10 * metres, 3 * metres);
    const tt_vec3 every_fourth = drag(3, 5);
    EXPECT_NEAR(every_fourth.y, every_step.y, 0.02 * metres);
    EXPECT_NEAR(every_fourth.z, every_step.z, 0.02 * metres);

    const tt_camera camera = {{0.3, 0.2, 0.5}, {0.01, 0, 0}, {0, 0, 1}, 40};
    OK(tt_view_set_camera(tt, view, &camera));
    tt_vec2 pixel;
    OK(tt_view_project(tt, view, camera.target, &pixel));
    EXPECT_NEAR(std::hypot(pixel.x - 75, pixel.y - 50), 0, 1e-3);
    tt_ray ray;
    OK(tt_view_ray(tt, view, 20, 90, &ray));
    const tt_vec3 on = {ray.origin.x + ray.direction.x, ray.origin.y + ray.direction.y,
                        ray.origin.z + ray.direction.z};
    OK(tt_view_project(tt, view, on, &pixel));
    EXPECT_NEAR(std::hypot(pixel.x - 20, pixel.y - 90), 0, 1e-3);
}

TEST_F(Embedding, TheCameraGivesWayToFallingPaper) {
    start();
    OK(tt_world_set(tt, def.world, "camera", "{}"));
    OK(tt_world_set(tt, def.world, "sheets.0.pins", "[]"));
    for (int frame = 0; frame < 10; ++frame) {
        tt_vec3 edge;
        tt_vec2 pixel;
        OK(tt_sheet_probe(tt, def.world, 0, {0, -0.05}, &edge));
        OK(tt_view_project(tt, view, edge, &pixel));
        EXPECT_LT(pixel.y, side) << frame;
        EXPECT_TRUE(frame < 9 || edge.y < -0.3);
        OK(tt_view_update(tt, view, 0.04, 0));
    }
}

TEST_F(Embedding, NamesWhatItRefuses) {
    start();
    const auto refused = [&](tt_status status, tt_status expected, const char* word) {
        EXPECT_EQ(status, expected) << word;
        EXPECT_NE(std::string(tt_error(tt)).find(word), std::string::npos) << tt_error(tt);
    };
    tt_device poor = {1};
    refused(tt_device_adopt(tt, host_device(8).native.get(), &poor), TT_UNSUPPORTED,
            "maxSampledTexturesPerShaderStage is 8");
    EXPECT_EQ(poor.bits, 0U);
    EXPECT_NE(std::string(tt_required_limits()).find("\"maxSampledTexturesPerShaderStage\":16"),
              std::string::npos);
    refused(tt_device_adopt(tt, nullptr, &poor), TT_BAD_INPUT, "wgpu_device");
    refused(tt_view_set_size(tt, view, 9000, 10, 10, 10), TT_BAD_INPUT, "buffer_width");
    refused(tt_view_set_size(tt, view, 10, 10, 10, NAN), TT_BAD_INPUT, "logical_height");
    const tt_camera blind = {{0, 0, 1}, {0, 0, 1}, {0, 1, 0}, 20};
    refused(tt_view_set_camera(tt, view, &blind), TT_BAD_INPUT, "camera.target");
    refused(tt_view_pointer(tt, view, 0, TT_POINTER_DOWN, 1, 1, NAN, nullptr), TT_BAD_INPUT,
            "time");
    refused(tt_view_encode(tt, view, nullptr, &poor), TT_BAD_INPUT, "wgpu_encoder");
    refused(tt_view_present(tt, view), TT_UNSUPPORTED, "window");
    std::uint8_t pixel = 0;
    refused(tt_view_read(tt, view, &pixel, 1), TT_BAD_INPUT, "16384");

    OK(tt_device_lost(tt, def.device, "unplugged"));
    refused(tt_view_encode(tt, view, &poor, &poor), TT_DEVICE_LOST, "unplugged");
    OK(tt_world_step(tt, def.world, 1));
    OK(tt_device_adopt(tt, host_device().native.get(), &def.device));
    OK(tt_view_create(tt, &def, &view));
    OK(tt_world_destroy(tt, def.world));
    refused(tt_view_reframe(tt, view), TT_BAD_HANDLE, "destroyed");
}

TEST(HostExample, DrawsKraftPaperOnItsOwnDevice) {
    gpu::create_instance();  // tells the loader, through the environment, of the software driver
    const Scratch folder;
    const Outcome outcome = run_program({TATTER_HOST_EXAMPLE, folder / "a.ppm"});
    ASSERT_TRUE(outcome.succeeded()) << outcome.errors;
    const std::string file = read_file(folder / "a.ppm");
    const std::string pixels = file.substr(file.find('\n') + 1);
    ASSERT_EQ(pixels.size(), 3U * 320 * 320);
    const auto brownness = [&](int x, int y) {
        const std::size_t at = 3 * ((320 * y) + x);
        return static_cast<std::uint8_t>(pixels[at]) - static_cast<std::uint8_t>(pixels[at + 2]);
    };
    EXPECT_GT(brownness(160, 110), 40);
    EXPECT_LT(brownness(10, 10), 20);
    EXPECT_LT(brownness(225, 260), 20) << "the corner has been dragged away";
}

}  // namespace
}  // namespace tatter::test
