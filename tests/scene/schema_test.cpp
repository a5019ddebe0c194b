// What is derived from the schema agrees with the reader, and with the structs.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "scene/describe.hpp"
#include "scene/json_text.hpp"
#include "scene/load.hpp"
#include "scene/schema.hpp"
#include "scene/wording.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

// Has an item in every list and a value in every optional key.
constexpr const char* full = R"({
  "tatter": 1, "seconds": 2, "timestep": 0.01, "gravity": [1, 2, 3], "damping": 4,
  "air": {"density": 0.5, "wind": [4, 5, 6]},
  "solver": {"newtonIterations": 7, "selfContact": false},
  "sheets": [{
    "size": [0.21, 0.297], "yarnsPerSpan": [3, 2], "seed": 9, "rotation": [0, 90, 0],
    "material": {"arealDensity": 0.08, "bending": [1e-4, 2e-4], "weave": ["10", "01"],
                 "warp": {"strength": 3}},
    "wear": {"cellSize": 0.01}, "frame": {"collar": 2},
    "pins": [{"rect": [-0.105, 0.14, 0.105, 0.149], "path": [[1, 0, 0.1, 0]]}],
    "clamps": [{"rect": [-1, -1, 1, -0.1]}],
    "grabs": [{"at": [0.1, -0.14], "start": 0.2, "path": [[1, 0.1, 0, 0.05]], "release": 1.5}]
  }],
  "camera": {"position": [0, 0, 1], "target": [0.1, 0, 0], "fieldOfView": 35},
  "lights": {"overhead": {"irradiance": 2}}
})";

struct Leaf {
    Json::json_pointer pointer;
    Json rule;
};

// Pairs each number and flag of `value` with its rule in the JSON Schema.
void collect(const Json& value, const Json& schema, const Json::json_pointer& at,
             std::vector<Leaf>& leaves) {
    const Json& rule = schema.contains("anyOf") ? schema["anyOf"][0] : schema;
    if (value.is_object()) {
        for (const auto& item : value.items()) {
            collect(item.value(), rule.at("properties").at(item.key()), at / item.key(), leaves);
        }
    } else if (value.is_array()) {
        for (std::size_t i = 0; i < value.size(); ++i) {
            const bool prefixed = i < rule.value("prefixItems", Json::array()).size();
            collect(value[i], prefixed ? rule["prefixItems"][i] : rule.at("items"), at / i, leaves);
        }
    } else if (value.is_boolean() || rule.contains("minimum")) {
        leaves.push_back({at, rule});
    }
}

class Schema : public testing::Test {
protected:
    Schema() {
        collect(filled, Json::parse(json_schema_text(Format::tatter)), Json::json_pointer(),
                leaves);
    }

    // Reads and writes key by key, without the rules that tie keys together.
    static Json read_back(const Json& document) {
        Scene scene;
        schema::Reading reading;
        schema::scene_key(scene).value->read(parse_json(format_json(document)), "", reading);
        return parse_json(scene_text(scene));
    }

    Json filled_with(const Json::json_pointer& pointer, double value) const {
        Json document = filled;
        document[pointer] = value;
        return document;
    }

    Json filled = parse_json(scene_text(parse_scene(full, "full")));
    std::vector<Leaf> leaves;
};

TEST_F(Schema, KeysLandInTheirFields) {
    const Scene scene = parse_scene(full, "full");
    EXPECT_EQ(scene.seconds, 2);
    EXPECT_EQ(scene.timestep, 0.01);
    EXPECT_EQ(scene.gravity, (Triple{1, 2, 3}));
    EXPECT_EQ(scene.air.wind, (Triple{4, 5, 6}));
    EXPECT_EQ(scene.solver.newton_iterations, 7);
    EXPECT_FALSE(scene.solver.self_contact);
    EXPECT_TRUE(scene.solver.sleep);
    EXPECT_EQ(scene.camera.target, (Triple{0.1, 0, 0}));
    EXPECT_EQ(scene.lights.overhead.irradiance, 2);
    EXPECT_EQ(scene.lights.overhead.color, LightsSpec().overhead.color);
    const SheetSpec& sheet = scene.sheets.at(0);
    EXPECT_EQ(sheet.yarns_per_span, (std::array{3, 2}));
    EXPECT_EQ(sheet.rotation, (Triple{0, 90, 0}));
    EXPECT_EQ(sheet.material.bending, (Pair{1e-4, 2e-4}));
    EXPECT_EQ(sheet.material.weave, (std::vector<std::string>{"10", "01"}));
    EXPECT_EQ(sheet.material.warp.strength, 3);
    EXPECT_EQ(sheet.pins.at(0).path.at(0), (PathRow{1, 0, 0.1, 0}));
    EXPECT_EQ(sheet.clamps.at(0).rect, (Rect{-1, -1, 1, -0.1}));
    EXPECT_EQ(sheet.grabs.at(0).release, 1.5);
}

TEST_F(Schema, DefaultsAreThoseOfTheStructsAndAreValid) {
    Scene plain;
    plain.sheets.resize(1);
    const std::string text = scene_text(parse_scene(R"({"tatter": 1, "sheets": [{}]})", "least"));
    EXPECT_EQ(text, scene_text(plain));
    const Scene again = parse_scene(text, "checked");
    EXPECT_EQ(scene_text(again), text);
    EXPECT_EQ(again.timestep, 1.0 / 120);
    EXPECT_FALSE(again.camera.position);
}

// Also shows that no two keys share a field.
TEST_F(Schema, AnyValuesInRangeReadBackExactly) {
    ASSERT_GT(leaves.size(), 100U);
    std::mt19937 random(2);
    for (int trial = 0; trial < 50; ++trial) {
        Json document = filled;
        for (const auto& [pointer, rule] : leaves) {
            if (rule["type"] == "boolean") {
                document[pointer] = random() % 2 == 0;
                continue;
            }
            const double value = std::uniform_real_distribution(
                rule["minimum"].get<double>(), rule["maximum"].get<double>())(random);
            document[pointer] = rule["type"] == "integer" ? std::round(value) : value;
        }
        ASSERT_EQ(read_back(document), document);
    }
}

TEST_F(Schema, TheJsonSchemaStatesTheRangesThatTheReaderEnforces) {
    for (const auto& [pointer, rule] : leaves) {
        if (rule["type"] == "boolean") {
            continue;
        }
        for (const auto& [bound, outward] : {std::pair{"minimum", -1.0}, {"maximum", 1.0}}) {
            const auto edge = rule[bound].get<double>();
            EXPECT_EQ(read_back(filled_with(pointer, edge))[pointer], edge);
            const double beyond = rule["type"] == "integer"
                                      ? edge + outward
                                      : std::nextafter(edge, outward * HUGE_VAL);
            const Json document = filled_with(pointer, beyond);
            EXPECT_TRUE(mentions(message_of<KeyError>([&] { read_back(document); }),
                                 {"must be", number_text(edge)}))
                << pointer;
        }
    }
}

TEST_F(Schema, TheReferencePageIsCurrent) {
    EXPECT_TRUE(read_file(TATTER_SOURCE_DIR "/docs/scene-reference.md") ==
                reference_page(Format::tatter))
        << "run ./dev schema --markdown > docs/scene-reference.md";
}

TEST_F(Schema, TheManualsExamplesAreValid) {
    const std::string page = read_file(TATTER_SOURCE_DIR "/docs/scenes.md");
    const std::string fence = "```jsonc\n";
    int examples = 0;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        const std::string example = page.substr(at, page.find("```", at) - at);
        EXPECT_TRUE(parse_file(example, {"manual.tatter"}).warnings.empty()) << example;
        ++examples;
    }
    EXPECT_GE(examples, 2);
}

}  // namespace
}  // namespace tatter::test
