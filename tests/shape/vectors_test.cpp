// The points of deformer-vectors.json, on every path.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "shape/paths.hpp"

namespace tatter::shape::test {
namespace {

using Json = nlohmann::json;

// The options are read here, so that the vectors check the maps whatever the file readers do.
Deformer deformer_of(const std::string& type, const Json& options) {
    const auto number = [&](const char* key, double otherwise) {
        return options.value(key, otherwise);
    };
    const auto index = [&](const char* key, const char* otherwise,
                           const std::vector<std::string>& names) {
        return std::ranges::find(names, options.value(key, otherwise)) - names.begin();
    };
    const auto edge = [&](const char* otherwise) {
        return static_cast<Edge>(
            index("pinnedEdge", otherwise, {"top", "right", "bottom", "left", "none"}));
    };
    if (type == "roll") {
        return Roll{number("angle", 90), number("boundary", 0), number("radius", 0.12),
                    number("thickness", 0.015)};
    }
    if (type == "curl") {
        const auto corner = static_cast<Corner>(index(
            "corner", "bottom-right", {"bottom-right", "bottom-left", "top-left", "top-right"}));
        return Curl{corner, number("amount", 0.35), number("radius", 0.16), number("skew", 0)};
    }
    if (type == "bend") {
        return Bend{number("curvature", 0.6), number("angle", 0)};
    }
    if (type == "fold") {
        return Fold{number("angle", 90), number("offset", 0), number("foldAngle", 90),
                    number("radius", 0.04)};
    }
    if (type == "wave") {
        return Wave{number("amplitude", 0.04), number("wavelength", 0.5), number("speed", 0.8),
                    number("angle", 90), edge("none")};
    }
    if (type == "drape") {
        return Drape{number("amplitude", 0.12), number("folds", 4),    number("falloff", 1.6),
                     number("irregular", 0.45), number("gather", 0.5), edge("top")};
    }
    EXPECT_EQ(type, "crumple");
    return Crumple{number("amount", 0.35), number("scale", 3), number("pull", 0.4),
                   options.value("seed", 0)};
}

struct Vector {
    std::string id;
    Program program;
    Point<double> start;
    Vec3d expected;
    double tolerance;
};

Vector vector_of(const Json& entry) {
    Stack stack;
    if (entry.at("deformer") != "stack") {
        stack.push_back(deformer_of(entry.at("deformer"), entry.at("options")));
    }
    for (const Json& item : entry.value("stack", Json::array())) {
        if (item.value("enabled", true)) {
            stack.push_back(deformer_of(item.at("type"), item.at("options")));
        }
    }
    const auto triple = [&](const char* key) {
        return Vec3d{entry.at(key).at(0), entry.at(key).at(1), entry.at(key).at(2)};
    };
    Point<double> start;
    start.position = triple("point");
    start.u = entry.at("uv").at(0);
    start.v = entry.at("uv").at(1);
    const Outline outline = {entry.at("sheet").at("width"), entry.at("sheet").at("height"), 1};
    return {entry.at("id"), Program(stack, outline, entry.at("t")), start, triple("expected"),
            entry.at("tolerance")};
}

std::vector<Vector> all_vectors() {
    const Json file = Json::parse(std::ifstream(TATTER_VECTORS));
    std::vector<Vector> vectors;
    for (const Json& entry : file.at("vectors")) {
        vectors.push_back(vector_of(entry));
    }
    EXPECT_EQ(vectors.size(), 101U);
    return vectors;
}

TEST(Vectors, HoldIn64Bits) {
    for (const Vector& vector : all_vectors()) {
        const Vec3d found = vector.program.map(vector.start).position;
        EXPECT_LE(largest_part(found - vector.expected), vector.tolerance) << vector.id;
    }
}

// The vectors allow 1e-4.
TEST(Vectors, HoldIn32BitsOnEveryPath) {
    const std::vector<Vector> vectors = all_vectors();
    for (const auto& [name, mapper] : all_mappers()) {
        double worst = 0;
        for (const Vector& vector : vectors) {
            const Vec3d found = map_one(mapper, vector.program, vector.start).position;
            const double error = largest_part(found - vector.expected);
            EXPECT_LE(error, 1e-5) << vector.id << " on " << name;
            worst = max(worst, error);
        }
        std::cout << name << " is off by at most " << worst << "\n";
    }
}

}  // namespace
}  // namespace tatter::shape::test
