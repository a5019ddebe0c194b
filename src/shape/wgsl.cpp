#include "shape/wgsl.hpp"

#include <array>
#include <set>

#include "math/traced_elementary.hpp"
#include "shape/maps.hpp"

namespace tatter::embedded {
extern const std::string_view shape_point_wgsl;
}

namespace tatter::shape {
namespace {

using traced::Operand;
using traced::Real;

constexpr std::array<std::string_view, 7> kind_names = {"roll", "curl",  "bend",   "fold",
                                                        "wave", "drape", "crumple"};

std::string_view name_of(Kind kind) {
    return kind_names.at(static_cast<std::size_t>(kind));
}

std::string map_wgsl(Kind kind) {
    traced::Trace trace;
    const auto read = [&](const char* pattern, std::size_t first, std::size_t second = 0) {
        return Real(trace.compute(pattern, {Operand::numeral(static_cast<int>(first)),
                                            Operand::numeral(static_cast<int>(second))}));
    };
    const auto vector = [&](const char* pattern) {
        return Vec3<Real>{read(pattern, 0), read(pattern, 1), read(pattern, 2)};
    };
    Point<Real> point = {vector("p.position[{}]"), vector("p.along_x[{}]"), vector("p.along_y[{}]"),
                         read("p.uv[{}]", 0), read("p.uv[{}]", 1)};
    with_map(
        kind, [&](std::size_t number) { return read("numbers{}[{}]", number / 4, number % 4); },
        [&](const auto& map) { apply(map, read("header[{}]", 0), read("header[{}]", 1), point); });
    const auto joined = [&](const Vec3<Real>& parts) {
        return trace.compute("vec3f({}, {}, {})",
                             {parts.x.operand(), parts.y.operand(), parts.z.operand()});
    };
    trace.statement("return ShapePoint({}, {}, {}, p.uv);",
                    {joined(point.position), joined(point.along_x), joined(point.along_y)});
    return "\nfn shape_" + std::string(name_of(kind)) +
           "(p: ShapePoint, header: vec4f, numbers0: vec4f, numbers1: vec4f) -> ShapePoint {\n" +
           trace.wgsl() + "}\n";
}

std::string maps_wgsl(std::span<const Kind> kinds, std::string_view block) {
    static_assert(Program::header_numbers == 4 && Program::map_numbers == 8);
    std::string text(embedded::shape_point_wgsl);
    text += "\nfn shape_numbers(index: u32) -> vec4f {\n    return " + std::string(block) +
            "[index];\n}\n";
    for (const Kind kind : std::set(kinds.begin(), kinds.end())) {
        text += map_wgsl(kind);
    }
    return text;
}

}  // namespace

std::string deformer_wgsl(std::span<const Kind> kinds, std::string_view block) {
    std::string text = maps_wgsl(kinds, block);
    text +=
        "\nfn shape_deformer(kind: u32, p: ShapePoint, first: u32, index: u32) -> ShapePoint {\n"
        "    let header = shape_numbers(first);\n"
        "    let numbers0 = shape_numbers(first + 2u * index + 1u);\n"
        "    let numbers1 = shape_numbers(first + 2u * index + 2u);\n";
    for (const Kind kind : kinds) {
        text += "    if kind == " + std::to_string(static_cast<int>(kind)) + "u { return shape_" +
                std::string(name_of(kind)) + "(p, header, numbers0, numbers1); }\n";
    }
    return text + "    return p;\n}\n";
}

std::string stack_wgsl(std::span<const Kind> kinds, std::string_view block) {
    std::string text = maps_wgsl(kinds, block);
    text += "\nfn shape_stack(start: ShapePoint, first: u32) -> ShapePoint {\n    var p = start;\n";
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        text += "    p = shape_" + std::string(name_of(kinds[i])) +
                "(p, shape_numbers(first), shape_numbers(first + " + std::to_string((2 * i) + 1) +
                "u), shape_numbers(first + " + std::to_string((2 * i) + 2) + "u));\n";
    }
    return text + "    return p;\n}\n";
}

}  // namespace tatter::shape
