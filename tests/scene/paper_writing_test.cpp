// Files that are changed and written back.
#include <cmath>

#include "paper_support.hpp"
#include "scene/describe.hpp"
#include "scene/presets.hpp"
#include "support/dice.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

// Makes valid values from a JSON Schema. Many keys are left out, and many hold their default.
class Inventor {
public:
    explicit Inventor(int seed) : dice_(seed) {}

    Json value(const Json& rule, const std::string& name) {
        if (rule.contains("default") && chance(0.3)) {
            return rule["default"];
        }
        if (rule.contains("anyOf")) {
            return value(any_of(rule["anyOf"]), name);
        }
        if (rule.contains("enum") || rule.contains("const")) {
            return rule.contains("enum") ? any_of(rule["enum"]) : rule["const"];
        }
        const auto type = rule["type"].get<std::string>();
        if (type == "object") {
            return object(rule);
        }
        if (type == "array") {
            Json list = Json::array();
            while (list.size() < rule["minItems"] ||
                   (list.size() < rule["maxItems"] && chance(0.6))) {
                list.push_back(value(rule["items"], name));
            }
            return list;
        }
        if (type == "string") {
            return text(name);
        }
        if (type == "number" || type == "integer") {
            const double number = dice_.between(rule.value("minimum", 0.01), rule["maximum"]);
            return type == "integer" ? std::round(number) : number;
        }
        return type == "boolean" ? Json(chance(0.5)) : Json();
    }

private:
    bool chance(double share) { return dice_.between(0, 1) < share; }

    Json any_of(const Json& list) {
        return list.at(static_cast<std::size_t>(dice_.between(0, list.size() - 1e-6)));
    }

    Json text(const std::string& name) {
        if (name == "color" || name == "secondary") {
            return any_of({"#abc", "teal", "rgb(1, 2, 3)"});
        }
        if (name == "ease") {
            return any_of({"none", "back.out(2)", "Sine.easeIn"});
        }
        if (name == "initial" || name == "onEnter") {
            return name == "initial" ? any_of({"hover", "custom:a.b"}) : "emit:a-B_1";
        }
        return any_of({"", "007", "null", "a \"b\" \\ // # /* c\r\n\t", "שלום \U0001f4dc"});
    }

    Json object(const Json& rule) {
        Json made = Json::object();
        if (rule.contains("propertyNames")) {
            made[text("initial").get<std::string>()] = value(rule["additionalProperties"], "");
        }
        const Json required = rule.value("required", Json::array());
        const Json properties = rule.value("properties", Json::object());
        for (const auto& key : properties.items()) {
            // These must agree with other keys, or be in order.
            const bool tied =
                key.key() == "pointers" || key.key() == "keyframes" || key.key() == "feed";
            if (key.value().is_object() && !tied &&
                (std::count(required.begin(), required.end(), key.key()) > 0 || chance(0.6))) {
                made[key.key()] = value(key.value(), key.key());
            }
        }
        if (rule.contains("oneOf")) {
            made.update(object(any_of(rule["oneOf"])));
        }
        return made;
    }

    Dice dice_;
};

Json random_paper(int seed) {
    static const Json schema = Json::parse(json_schema_text(Format::paper));
    Json file = Inventor(seed).value(schema, "");
    const Json physics = file.value("physics", Json());
    if (physics == "strip" || (physics.is_object() && physics["type"] == "strip")) {
        file.erase("behavior");
        file.erase("deformers");
        file["sheet"]["height"] = 1.25;
    }
    if (file.value("/states/initial"_json_pointer, "") == "custom:a.b") {
        file["states"]["states"]["custom:a.b"] = Json::object();
    }
    return file;
}

// Whether each plain value of `part` stands at the same place in `whole`.
bool holds(const Json& whole, const Json& part) {
    if (part.is_string() && whole.is_object()) {
        return whole[whole.contains("type") ? "type" : "level"] == part;
    }
    if (!part.is_structured()) {
        return whole == part;
    }
    bool all = whole.type() == part.type() && (part.is_object() || whole.size() == part.size());
    for (const auto& entry : part.items()) {
        if (entry.key() == "inMaterial" && entry.value() == false) {
            all = all && !whole.contains(entry.key());  // Paperlab would refuse it
            continue;
        }
        const Json::json_pointer at = Json::json_pointer() / entry.key();
        all = all && whole.contains(at) && holds(whole[at], entry.value());
    }
    return all;
}

void collect_keys(const Json& value, const Json::json_pointer& at,
                  std::vector<Json::json_pointer>& keys) {
    if (!value.is_structured()) {
        return;
    }
    for (const auto& entry : value.items()) {
        if (value.is_object()) {
            keys.push_back(at / entry.key());
        }
        collect_keys(entry.value(), at / entry.key(), keys);
    }
}

TEST(PaperWriting, RandomFilesLoseNothingWithOrWithoutDefaults) {
    for (int seed = 0; seed < 150; ++seed) {
        const Json given = random_paper(seed);
        const SceneFile file = paper(given.dump());
        ASSERT_TRUE(holds(*file.full, given)) << given;
        const SceneFile from_full = paper(format_json(*file.full));
        const SceneFile from_minimal = paper(format_json(*file.minimal));
        ASSERT_EQ(*from_full.full, *file.full) << given;
        ASSERT_EQ(*from_minimal.full, *file.full) << given;
        ASSERT_EQ(*from_minimal.minimal, *file.minimal) << given;
        ASSERT_EQ(scene_text(from_minimal.scene), scene_text(file.scene)) << given;
    }
}

TEST(PaperWriting, NoKeyOfAMinimalFileCanBeSpared) {
    int tried = 0;
    for (int seed = 200; seed < 220; ++seed) {
        const SceneFile file = paper(random_paper(seed).dump());
        std::vector<Json::json_pointer> keys;
        collect_keys(*file.minimal, Json::json_pointer(), keys);
        for (const Json::json_pointer& key : keys) {
            Json less = *file.minimal;
            less[key.parent_pointer()].erase(key.back());
            Json full;
            message_of<InputError>([&] { full = *paper(less.dump()).full; });
            ASSERT_NE(full, *file.full) << key;
            ++tried;
        }
    }
    EXPECT_GT(tried, 300);
}

TEST(PaperWriting, PresetsAreStrictJsonWithOnlyPaperlabsKeys) {
    int count = 0;
    for (const Preset& preset : presets()) {
        if (preset.format != Format::paper) {
            continue;
        }
        ++count;
        const Json given = Json::parse(preset.text);
        const SceneFile file = load_file({std::string(preset.name)});
        EXPECT_TRUE(holds(*file.full, given)) << preset.name;
        EXPECT_FALSE(mentions(joined(file.warnings), {"is not a key"}));
        for (const char* extension : {"paper", "camera", "play"}) {
            EXPECT_FALSE(file.full->contains(extension)) << preset.name;
        }
    }
    EXPECT_EQ(count, 18);
}

TEST(PaperWriting, ThePublishedSchemasAndTheReferencePageAreCurrent) {
    EXPECT_TRUE(read_file(TATTER_SOURCE_DIR "/schemas/tatter.schema.json") ==
                json_schema_text(Format::tatter))
        << "run ./dev schema > schemas/tatter.schema.json";
    EXPECT_TRUE(read_file(TATTER_SOURCE_DIR "/schemas/paper.schema.json") ==
                json_schema_text(Format::paper))
        << "run ./dev schema paper > schemas/paper.schema.json";
    EXPECT_TRUE(read_file(TATTER_SOURCE_DIR "/docs/paper-reference.md") ==
                reference_page(Format::paper))
        << "run ./dev schema paper --markdown > docs/paper-reference.md";
}

Json over(const std::string& preset, const std::string& text) {
    return *parse_file(text, {.name = "a.paper", .preset = preset}).minimal;
}

TEST(Merging, ObjectsMergeAndAllElseReplaces) {
    const Json note = over("vintage-note", R"({
        "behavior": {"progress": 0.9}, "content": {"type": "image"},
        "surface": {"aging": null, "deckle": {"edges": ["left"]}}})");
    EXPECT_TRUE(same_json(note["behavior"], R"({"type": "peel", "progress": 0.9,
                                                "corner": "top-right", "radius": 0.22})"));
    EXPECT_TRUE(same_json(note["content"], R"({"type": "image"})"));
    EXPECT_TRUE(same_json(note["surface"],
                          R"({"grain": 0.6, "deckle": {"edges": ["left"], "roughness": 0.4}})"));
    EXPECT_EQ(note["stock"], "newsprint");
    EXPECT_TRUE(same_json(over("blank-sheet", R"({"content": {"wash": {}}})")["content"],
                          R"({"type": "blank", "wash": {}})"));
    EXPECT_EQ(over("postage-stamp", "{}"), *load_file({"postage-stamp"}).minimal);
}

TEST(Merging, NeedsAPresetOfTheSameFormat) {
    const Scene scene =
        parse_file(R"({"seconds": 1})", {.name = "a.json", .preset = "denim"}).scene;
    EXPECT_EQ(scene.seconds, 1);
    EXPECT_EQ(scene.sheets.at(0).seed, 143);
    EXPECT_TRUE(mentions(message_of<InputError>([] { over("denim", "{}"); }),
                         {"a.paper", "denim", ".tatter preset"}));
    EXPECT_TRUE(mentions(message_of<InputError>([] { over("page-flop", "{}"); }),
                         {"--preset page-flop", "Did you mean \"page-flip\""}));
}

TEST(PaperOverrides, DoWhatAShellUserMeans) {
    struct Change {
        Words overrides;
        std::string result;
    };
    const std::string peel = R"(behavior={"type": "peel", "progress": 0.1})";
    const std::vector<Change> changes = {
        {{"stock=photo-gloss", "scene.lighting=noir", "sheet.segments=auto"},
         R"({"stock": "photo-gloss", "scene": {"lighting": "noir"}})"},
        {{"content.text=Hello, there = 1", "content.color=#102030"},
         R"({"content": {"type": "text", "text": "Hello, there = 1", "color": "#102030"}})"},
        {{R"(content.back.title="a\nb")", "content.back.body=007", "content.back.note=[1]"},
         R"({"content": {"type": "blank", "back": {"type": "card", "title": "a\nb",
                                                   "body": "007", "note": "[1]"}}})"},
        {{"content.text="}, R"({"content": {"type": "text", "text": ""}})"},
        {{"meta.tags.0=true", "meta.version=2.10"},
         R"({"meta": {"tags": ["true"], "version": "2.10"}})"},
        {{peel, "behavior.type=peel"}, R"({"behavior": {"type": "peel", "progress": 0.1}})"},
        {{peel, "behavior.type=flip"}, R"({"behavior": {"type": "flip"}})"},
        {{peel, "behavior=null"}, "{}"},
        {{"behavior=flight", "behavior.wind.1=1"},
         R"({"behavior": {"type": "flight", "wind": [0.6, 1, 0]}})"},
        {{"deformers.0=bend", "deformers.0.options.angle=5"},
         R"({"deformers": [{"type": "bend", "options": {"angle": 5}}]})"},
        {{"physics=cloth", "physics.wind=1"}, R"({"physics": {"type": "cloth", "wind": 1}})"},
        {{"physics=tumble", "physics.type=strip"}, R"({"physics": {"type": "strip"}})"},
        {{"sheet.width=.5", "scene.turn=-.5"},
         R"({"sheet": {"width": 0.5}, "scene": {"turn": -0.5}})"},
        {{"surface.deckle.edges=[top, left]", "meta.tags=a b,7", "surface.perforation.edges=top"},
         R"({"meta": {"tags": ["a b", "7"]}, "surface": {"deckle": {"edges": ["top", "left"]},
                                                         "perforation": {"edges": ["top"]}}})"},
        {{"surface.deckle.edges=[]", "surface.perforation.edges=all"},
         R"({"surface": {"deckle": {"edges": []}, "perforation": {}}})"},
        {{"physics=float"}, R"({"physics": "float"})"},
        {{"states.states.hover.transition.ease=back.out(2)"},
         R"x({"states": {"states": {"hover": {"transition": {"ease": "back.out(2)"}}}}})x"},
        {{"mount=wall", "mount=null"}, "{}"},
    };
    for (const auto& [overrides, result] : changes) {
        EXPECT_TRUE(same_json(*paper("{}", overrides).minimal, result));
    }
    EXPECT_TRUE(mentions(paper_refusal("{}", {"behavior.progress=0.5"}),
                         {"behavior.type: is missing", "\"peel\""}));
    EXPECT_TRUE(mentions(paper("{}", {"stok=kraft"}).warnings.at(0),
                         {"with --set stok=kraft", "Did you mean \"stock\""}));
}

TEST(PaperOverrides, AnImageKeepsTheWashTheBackAndTheFit) {
    const std::string text = R"({"content": {"type": "image", "alt": "Old", "fit": "contain",
                                             "wash": {}, "back": {"type": "card"}}})";
    Json content =
        parse_file(text, {.name = "a.paper", .image = "b.png"}, "/else").minimal->at("content");
    EXPECT_EQ(content["src"], (std::filesystem::current_path() / "b.png").string());
    content.erase("src");
    EXPECT_TRUE(same_json(
        content, R"({"type": "image", "fit": "contain", "wash": {}, "back": {"type": "card"}})"));

    const Scene denim = load_file({.name = "denim", .image = "data:,"}).scene;
    EXPECT_EQ(std::get<ImageContent>(denim.sheets[0].content.front.subject).src, "data:,");
}

}  // namespace
}  // namespace tatter::test
