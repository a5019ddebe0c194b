// A field on the GPU, against the same sheets on the CPU and against a sheet drawn by itself.
#include <gtest/gtest.h>

#include "field/fields.hpp"
#include "paint/artwork.hpp"
#include "render/field/instances.hpp"
#include "render/passes.hpp"
#include "render/renderer.hpp"
#include "render/shared_device.hpp"
#include "shape/program.hpp"
#include "world/world.hpp"

namespace tatter::test {
namespace {

using render::field::Four;

std::string deformer(const std::string& type, const std::string& options) {
    return R"({"type": ")" + type + R"(", "options": {)" + options + "}}";
}

std::string stack(const std::vector<std::string>& deformers) {
    std::string list;
    for (const std::string& one : deformers) list += one + ",";
    return R"("deformers": [)" + list + "]";
}

// The keys of a paper for each case.
std::vector<std::string> parity_cases() {
    const std::vector<std::pair<std::string, std::vector<std::string>>> alone = {
        {"roll",
         {"", R"("thickness": 0, "angle": 33)", R"("radius": 2, "thickness": 0.2, "boundary": -20)",
          R"("radius": 0.01, "thickness": 0, "boundary": -0.7)",
          R"("radius": 0.05, "thickness": 0.2, "angle": -360)"}},
        {"curl",
         {"", R"("corner": "top-left", "amount": 1, "radius": 0.02, "skew": 40)",
          R"("corner": "bottom-left", "radius": 1, "skew": -40)",
          R"("corner": "top-right", "amount": 0)"}},
        {"bend",
         {"", R"("curvature": 4, "angle": 45)", R"("curvature": -4, "angle": 360)",
          R"("curvature": 2e-5)", R"("curvature": 0)"}},
        {"fold",
         {"", R"("foldAngle": 180, "radius": 0.005)",
          R"("foldAngle": -180, "radius": 0.5, "angle": -120)", R"("foldAngle": 0.001)",
          R"("offset": -20, "foldAngle": 45)"}},
        {"wave",
         {"", R"("amplitude": 0.3, "wavelength": 0.05, "speed": 3)",
          R"("wavelength": 2, "pinnedEdge": "top")", R"("pinnedEdge": "left", "angle": 10)",
          R"("pinnedEdge": "right", "speed": 0)", R"("pinnedEdge": "bottom")"}},
        {"drape",
         {"", R"("amplitude": 0.6, "folds": 16, "falloff": 4, "irregular": 1, "gather": 1)",
          R"("folds": 0.5, "falloff": 0.3, "pinnedEdge": "bottom")"}},
        {"crumple",
         {"", R"("amount": 1, "scale": 8, "pull": 1, "seed": 7)", R"("scale": 0.5, "seed": 3)"}},
    };
    std::vector<std::string> cases = {stack({})};
    std::vector<std::string> all;
    for (const auto& [type, options] : alone) {
        for (const std::string& one : options) cases.push_back(stack({deformer(type, one)}));
        all.push_back(deformer(type, ""));
    }
    cases.push_back(stack(all));
    cases.push_back(stack({all.rbegin(), all.rend()}));
    cases.push_back(stack({all[4], all[2], all[0]}));
    cases.push_back(stack({all[3], deformer("fold", R"("angle": 0, "foldAngle": -150)")}));
    cases.push_back(R"("sheet": {"width": 20, "height": 20}, )" + stack({all[2], all[4]}));
    cases.push_back(R"("sheet": {"width": 0.01, "height": 9}, )" + stack({all[5], all[3]}));
    cases.emplace_back(
        R"("physics": "tumble", "memory": {"creases": [{"depth": 40}, {"angle": 20, "depth": -170}]})");
    for (const std::string type : {"peel", "flip", "letter-fold", "hang", "fly", "fall", "carry",
                                   "flight", "crumple", "settle", "ribbon", "unroll"}) {
        cases.push_back(R"("play": true, "behavior": {"type": ")" + type + "\"}");
    }
    return cases;
}

constexpr int side = 17;  // vertices each way
// It calls what the vertex shaders call.
constexpr const char* reader = R"(
@group(0) @binding(0) var<storage, read_write> results: array<vec4f>;

@compute @workgroup_size(1) fn read_back(@builtin(global_invocation_id) id: vec3u) {
    let point = placed(sheets[id.z], vec2f(id.xy) / 16.0);
    let at = 2u * ((id.z * 17u + id.y) * 17u + id.x);
    results[at] = vec4f(point.position, 0.0);
    results[at + 1u] = vec4f(point.normal, 0.0);
})";

// Each vertex's position and normal.
std::vector<Four> read_back(const FieldView& field) {
    std::vector<render::field::Instance> instances;
    std::vector<Four> numbers;
    render::field::Kinds kinds = 0;
    for (const FieldSheetView& sheet : field.sheets) {
        instances.push_back(render::field::instance_of(sheet, instances.size(), numbers));
        kinds |= render::field::kinds_of(sheet.pose.stack);
    }
    EXPECT_EQ(kinds, 127);
    std::vector<Four> results(instances.size() * 2 * side * side);
    gpu::Device& device = *shared_device();
    const auto buffer = [&](const auto& items) {
        gpu::Buffer made;
        render::refill(device, made, gpu::BufferKind::storage, std::as_bytes(std::span(items)));
        return made;
    };
    const gpu::Buffer out = buffer(results);
    const std::vector layouts = {
        device.create_layout(gpu::Stages::compute, {gpu::Binding::storage}),
        device.create_layout(gpu::Stages::compute,
                             std::vector(3, gpu::Binding::read_only_storage))};
    gpu::Commands commands = device.record();
    commands.use(device.create_compute_pipeline(
        device.create_shader("parity", render::field::placing_wgsl(kinds) + reader), "read_back",
        layouts));
    commands.bind(0, device.create_bind_group(layouts[0], {out}));
    commands.bind(1, device.create_bind_group(
                         layouts[1], {buffer(numbers), buffer(instances), buffer(numbers)}));
    commands.dispatch(side, side, instances.size());
    device.submit(std::move(commands));
    device.read(out, std::as_writable_bytes(std::span(results)));
    return results;
}

TEST(FieldOnGpu, VerticesMatchTheCpuForEveryDeformerStackAndExtreme) {
    const std::vector<std::string> cases = parity_cases();
    ASSERT_GE(cases.size(), 37);
    std::string sheets;
    for (const std::string& keys : cases) sheets += R"({"paper": {)" + keys + "}},";
    // At full strength on a ring, then biased, scaled and late in a colonnade.
    for (const auto& [layout, seconds] :
         {std::pair{R"({"type": "ring", "radius": 3})", 0.7}, {R"("colonnade")", 3000.0}}) {
        Field field =
            field_of(std::string(R"("layout": )") + layout + R"(, "sheets": [)" + sheets + "]");
        field.step(seconds);
        const std::vector<Four> results = read_back(field.view());
        double worst_of_all = 0;
        for (std::size_t index = 0, next = 0; index < cases.size(); ++index) {
            const FieldSheetView& sheet = field.view().sheets[index];
            const shape::Outline flat = sheet.outline();
            const shape::Program program(sheet.pose.stack, flat, sheet.pose.time);
            double worst = 0;
            int astray = 0;
            for (int vertex = 0; vertex < side * side; ++vertex, next += 2) {
                const auto share = [](int step) { return (step / (side - 1.0)) - 0.5; };
                const auto exact = program.map(shape::flat_point(
                    flat, {share(vertex % side) * flat.width, share(vertex / side) * flat.height}));
                const auto vector = [&](std::size_t at) {
                    return Vec3d{results[at][0], results[at][1], results[at][2]};
                };
                const double error = length(vector(next) - sheet.to_world(exact.position)) / unit;
                worst = error <= worst ? worst : std::isnan(error) ? 1e9 : error;
                const Vec3d normal =
                    sheet.pose.turn * shape::facing(exact.along_x, exact.along_y).normal;
                astray += length(vector(next + 1) - normal) < 0.01 ? 0 : 1;
            }
            EXPECT_LT(worst, 1e-4) << cases[index];
            // A normal may differ where a vertex lies just on a ridge, or on the start of a hinge.
            EXPECT_LE(astray, side) << cases[index];
            worst_of_all = max(worst_of_all, worst);
        }
        RecordProperty(seconds < 1 ? "worst" : "worst late",
                       std::to_string(worst_of_all * 1e6) + "e-6");
    }
}

// Its front and its back, with a crease, beside a second sheet that has other pictures.
TEST(FieldOnGpu, ASheetLooksAsItDoesByItself) {
    const std::string paper = R"("sheet": {"width": 1, "height": 1},
        "content": {"type": "image", "src": "builtin:print-2", "back": {"type": "image", "src": "builtin:print-4"}},
        "memory": {"creases": [{"offset": -0.2, "depth": 25}]},
        "deformers": [{"type": "curl", "options": {"amount": 0.9, "radius": 0.1}}])";
    const std::string camera = R"("camera": {"position": [0, 0, 2], "target": [0, 0, 0]})";
    Scene many = field_scene(camera + R"(, "resolution": 400, "paper": {)" + paper + R"(},
        "sheets": [{}, {"content": {"type": "image", "src": "builtin:print-7"}}], "layout": {"type": "sweep", "from": 1})");
    FieldSpec shifted = *many.field;
    shifted.position = {0.61 * unit, 0, 0};
    many.field = std::make_shared<FieldSpec>(shifted);
    constexpr int pixels = 160;
    const auto photo = [](const Scene& scene) {
        Renderer renderer(shared_device(), {pixels, pixels, true}, scene, paint_artwork(scene, {}));
        return renderer.render(World(scene, {}).snapshot());
    };
    const std::vector<std::uint8_t> in_field = photo(many);
    const std::vector<std::uint8_t> alone =
        photo(parse_scene("{" + camera + "," + paper + "}", "a.paper"));
    double difference = 0;
    int covered = 0;
    int disputed = 0;
    for (std::size_t at = 0; at < alone.size(); at += 4) {
        if (alone[at + 3] != 255) continue;
        ++covered;
        disputed += in_field[at + 3] < 127 ? 1 : 0;  // less than half covered
        for (int channel = 0; channel < 3; ++channel)
            difference += abs(in_field[at + channel] - alone[at + channel]);
    }
    EXPECT_GT(covered, pixels * pixels / 2);
    EXPECT_EQ(disputed, 0);
    RecordProperty("difference", std::to_string(difference / (3 * covered)));
    EXPECT_LT(difference / (3 * covered), 4);  // of 255
}

}  // namespace
}  // namespace tatter::test
