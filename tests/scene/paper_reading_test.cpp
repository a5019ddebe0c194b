// The keys of `.paper` files against the format of Paperlab 0.6.0, and files that break it.
#include <cmath>
#include <numbers>
#include <sstream>

#include "paper_support.hpp"

namespace tatter::test {
namespace {

// The numbers of one object, as "name low high default"; "-" is no default.
struct Block {
    std::string file;
    std::string path;
    std::string numbers;
};

Block behavior(const std::string& type, const std::string& numbers) {
    return {R"({"behavior": {"type": ")" + type + "\"}}", "behavior", numbers};
}

Block deformer(const std::string& type, const std::string& numbers) {
    return {R"({"deformers": [{"type": ")" + type + "\"}]}", "deformers.0.options", numbers};
}

std::vector<Block> published_numbers() {
    return {
        {"{}", "sheet", "thickness 0 2 .2 cornerRadius 0 .5 0"},
        {"{}", "memory", "set 0 1 -"},
        {R"({"memory": {"creases": [{}]}})", "memory.creases.0",
         "angle -360 360 90 offset -20 20 0 depth -180 180 12"},
        {R"({"content": {"type": "text"}})", "content",
         "size 8 256 44 weight 100 900 400 padding 0 .4 .09 lineHeight .8 3 1.45 "
         "tracking -.1 .6 0"},
        {R"({"content": {"type": "card"}})", "content", "size 8 256 58 padding 0 .4 .1"},
        {R"({"content": {"type": "receipt"}})", "content", "taxRate 0 1 .08"},
        {R"({"content": {"type": "blank", "back": {"type": "blank", "wash": {}}}})",
         "content.back.wash",
         "blooms 1 24 7 spread .1 1 .7 bleed 0 1 .5 intensity 0 1 .55 edge 0 1 .6 "
         "granulation 0 1 .35 seed 0 99 0"},
        {"{}", "surface", "grain 0 1 - aging 0 1 - translucency 0 1 - showThrough 0 1 -"},
        {R"({"surface": {"deckle": {}}})", "surface.deckle", "roughness 0 1 .5"},
        {R"({"surface": {"perforation": {}}})", "surface.perforation",
         "holeRadius .002 .1 .016 spacing .01 .5 .055"},
        {R"({"surface": {"creaseLines": {}}})", "surface.creaseLines",
         "angle -360 360 0 strength 0 1 .5"},
        {"{}", "scene", "turn -180 180 0"},
        {R"({"scene": {"backdrop": {}}})", "scene.backdrop", "fade 0 1 .25 blur 0 1 .2"},
        {"{}", "scene.light",
         "exposure .1 4 - key 0 12 - direction -180 180 - height -30 89 - ambient 0 2 - "
         "studio 0 3 - haze 0 3 -"},
        {R"({"physics": "cloth"})", "physics",
         "wind 0 1 .3 stiffness 0 1 .8 gravity 0 2 1 floor -5 0 -1.4"},
        {R"({"physics": "strip", "sheet": {"height": 1}})", "physics",
         "scroll -1000 1000 0 tightness 0 1 .6 core .01 .5 .09 tail 0 20 1.1 "
         "perforation .05 5 1 crease 0 1 .7 stiffness 0 1 .55 drag 0 1 .55 gravity 0 2 1 "
         "floor .1 30 1.2 inertia 0 1 .45"},
        {R"({"states": {}})", "states", "pickThreshold .005 1 .1"},
        {R"({"states": {"states": {"hover": {}}}})", "states.states.hover.transition",
         "duration 0 5 .35"},
        deformer("roll",
                 "angle -360 360 90 boundary -20 20 0 radius .01 2 .12 thickness 0 .2 .015"),
        deformer("curl", "amount 0 1 .35 radius .02 1 .16 skew -40 40 0"),
        deformer("bend", "curvature -4 4 .6 angle -360 360 0"),
        deformer("fold",
                 "angle -360 360 90 offset -20 20 0 foldAngle -180 180 90 radius .005 .5 .04"),
        deformer("wave", "amplitude 0 .3 .04 wavelength .05 2 .5 speed 0 3 .8 angle -360 360 90"),
        deformer("drape",
                 "amplitude 0 .6 .12 folds .5 16 4 falloff .3 4 1.6 irregular 0 1 .45 "
                 "gather 0 1 .5"),
        deformer("crumple", "amount 0 1 .35 scale .5 8 3 pull 0 1 .4 seed 0 7 0"),
        behavior("peel", "progress 0 1 .35 radius .05 .6 .16"),
        behavior("flip", "progress 0 1 .3 radius .1 .8 .3"),
        behavior("letter-fold", "progress 0 1 .4 crease 0 1 .3"),
        behavior("hang", "wind 0 1 .4 sag 0 1 .3"),
        behavior("fly", "flutter 0 1 .5 curve 0 1 .4"),
        behavior("fall", "flutter 0 1 .6 curl 0 1 .3"),
        behavior("carry", "drive 0 1 .25 stiffness 0 1 .7 flutter 0 1 .5 lag 0 1 .35"),
        behavior("flight", "tumble 0 1 .6 gustiness 0 1 .4 range .5 12 3.5"),
        behavior("crumple", "progress 0 1 .55 coarseness 0 1 .35 ball 0 1 .5 seed 0 7 0"),
        behavior("settle", "relax 0 1 .45 lift 0 1 .45 slack 0 1 .4"),
        behavior("ribbon", "curl 0 1 .45 pool 0 .5 .16 drape 0 1 .5"),
        behavior("unroll",
                 "progress 0 1 .5 tightness 0 1 .5 sway 0 1 .25 core .005 .5 .03 tail 0 20 0 "
                 "floor .1 50 -"),
    };
}

void expect_number(const std::string& file, const std::string& path, double low, double high,
                   const std::string& usual) {
    std::string slashed = "/" + path;
    std::ranges::replace(slashed, '.', '/');
    const Json::json_pointer at(slashed);
    const Json full = *paper(file).full;
    EXPECT_EQ(full.value(at, Json()), usual == "-" ? Json() : Json(std::stod(usual))) << path;
    for (const auto& [edge, outward] : {std::pair{low, -1e9}, {high, 1e9}}) {
        const auto setting = [&](double value) { return Words{path + "=" + Json(value).dump()}; };
        EXPECT_EQ(paper(file, setting(edge)).full->at(at), edge) << path;
        EXPECT_TRUE(mentions(paper_refusal(file, setting(std::nextafter(edge, outward))),
                             {path + ": must be",
                              "from " + number_text(low) + " to " + number_text(high) + ", not "}));
    }
}

TEST(PaperReading, EveryNumberHasThePublishedRangeAndDefault) {
    int count = 0;
    for (const Block& block : published_numbers()) {
        std::istringstream words(block.numbers);
        std::string name;
        std::string usual;
        for (double low = 0, high = 0; words >> name >> low >> high >> usual; ++count) {
            expect_number(block.file, block.path + "." + name, low, high, usual);
        }
        EXPECT_TRUE(words.eof()) << block.numbers;
    }
    EXPECT_GT(count, 110);
}

TEST(PaperReading, AnEmptyObjectIsAFullSheet) {
    const SceneFile file = paper("{}");
    EXPECT_TRUE(same_json(*file.full, R"({
        "meta": {"name": "untitled", "version": "0", "tags": []},
        "sheet": {"width": 1, "height": 1.4, "thickness": 0.2, "segments": "auto",
                  "cornerRadius": 0},
        "stock": "printer", "content": {"type": "blank"}, "surface": {}, "memory": {"creases": []},
        "physics": "none", "scene": {"lighting": "studio", "turn": 0, "light": {}},
        "onTwos": false})"));
    EXPECT_TRUE(same_json(*file.minimal, "{}"));
    EXPECT_EQ(file.warnings, Words());
}

TEST(PaperReading, NestedWordsHaveTheirDefaults) {
    const Json full = *paper(R"({
        "content": {"type": "image", "back": {"type": "text"}}, "behavior": {"type": "flight"},
        "deformers": [{"type": "drape"}], "physics": "cloth", "scene": {"backdrop": {}},
        "surface": {"deckle": {}, "perforation": {}, "creaseLines": {}},
        "states": {"states": {"custom:wet": {}}}})")
                           .full;
    const Json expected = parse_json(R"({
        "/content/src": "", "/content/fit": "cover", "/content/back/text": "Dear reader,",
        "/content/back/font": "Georgia, \"Times New Roman\", serif",
        "/content/back/color": "#2b2620", "/content/back/align": "left",
        "/content/back/valign": "top", "/behavior/wind": [0.6, 0.08, 0], "/behavior/path": "drift",
        "/behavior/respawn": true, "/deformers/0/enabled": true,
        "/deformers/0/options/pinnedEdge": "top", "/physics/pins": "top-edge",
        "/scene/backdrop/color": "#171717", "/surface/deckle/edges": ["bottom"],
        "/surface/perforation/edges": "all", "/surface/perforation/state": {},
        "/surface/creaseLines/positions": [0.3333333333333333, 0.6666666666666666],
        "/states/initial": "rest", "/states/states/custom:wet/overrides": {},
        "/states/states/custom:wet/transition/ease": "power2.out",
        "/states/states/custom:wet/onEnter": []})");
    for (const auto& entry : expected.items()) {
        EXPECT_EQ(full.at(Json::json_pointer(entry.key())), entry.value()) << entry.key();
    }
}

TEST(PaperReading, AMistakeNamesTheKeyTheValueAndWhatIsAllowed) {
    const std::vector<std::pair<std::string, Words>> mistakes = {
        {R"("sheet": {"width": 0})", {"sheet.width", "above 0 and at most 20", "not 0"}},
        {R"("sheet": {"height": 20.5})", {"sheet.height", "at most 20", "not 20.5"}},
        {R"("sheet": {"width": "1"})", {"sheet.width", "in quotes"}},
        {R"("sheet": {"segments": 257})", {"sheet.segments", "2 to 256", "not 257"}},
        {R"("sheet": {"segments": 8.5})", {"whole number", "not 8.5"}},
        {R"("sheet": {"segments": "fine"})", {"\"fine\"", "\"auto\" or a whole number"}},
        {R"("sheet": [1, 1.4])", {"sheet: must be an object"}},
        {R"("meta": {"version": 2})", {"meta.version: must be text, not 2"}},
        {R"("meta": {"tags": ["a", 1]})", {"meta.tags.1: must be text"}},
        {R"("stock": "craft")", {"Did you mean \"kraft\"", "photo-gloss"}},
        {R"("content": {"text": "Hi"})", {"content.type: is missing", "receipt"}},
        {R"("content": {"type": "card", "align": "right"})", {"content.align", "\"center\""}},
        {R"("content": {"type": "text", "color": "#12"})", {"content.color", "CSS", "\"#12\""}},
        {R"("content": {"type": "receipt", "items": [{"name": "a"}]})", {"items.0.price: is miss"}},
        {R"("content": {"type": "text", "text": ")" + std::string(100'001, 'a') + "\"}",
         {"content.text", "100,001", "100,000"}},
        {R"("behavior": null)", {"behavior: must be an object with a type, not null"}},
        {R"("behavior": {"type": "pele"})", {"behavior.type", "Did you mean \"peel\""}},
        {R"("behavior": {"type": "flight", "wind": [0, 3, 0]})", {"behavior.wind", "-2 to 2"}},
        {R"("deformers": [{"type": "twist"}])", {"deformers.0.type", "\"twist\"", "\"crumple\""}},
        {R"("deformers": [{"type": "curl", "options": {"corner": "auto"}}])", {"options.corner"}},
        {R"("deformers": [{"type": "bend", "options": {"curvatur": 1}}])",
         {"deformers.0.options.curvatur: is not a key", "Did you mean \"curvature\""}},
        {R"("surface": {"deckle": {"edges": ["none"]}})", {"surface.deckle.edges.0"}},
        {R"("surface": {"perforation": {"state": {"top": true}}})", {"state.top", "\"torn\""}},
        {R"("physics": "flaot")", {"Did you mean \"float\"", "\"strip\""}},
        {R"("physics": {"type": "float"})", {"physics.type", "\"cloth\""}},
        {R"("physics": "strip", "deformers": [])", {"physics", "cannot have deformers", "wound"}},
        {R"("physics": "strip", "behavior": {"type": "fly"})", {"cannot have a behavior"}},
        {R"("physics": {"type": "strip", "perforation": 0.6}, "sheet": {"height": 16.45})",
         {"sheet.height", "at most 16.44", "not 16.45"}},
        {R"("states": {"initial": "idle"})", {"states.initial", "custom:NAME"}},
        {R"("states": {"states": {"hovre": {}}})", {"states.states.hovre", "mean \"hover\""}},
        {R"("states": {"states": {"rest": {"onEnter": ["emit:a b"]}}})", {"onEnter.0", "emit:"}},
        {R"("states": {"states": {"rest": {"overrides": {"states": {}}}}})",
         {"rest.overrides.states", "of its own"}},
        {R"("behavior": {"type": "peel"},
            "states": {"states": {"hover": {"overrides": {"behavior": {"progress": 2}}}}})",
         {"states.states.hover.overrides.behavior.progress", "0 to 1", "not 2"}},
        {R"("behavior": {"type": "peel"},
            "states": {"states": {"hover": {"overrides": {"physics": "strip"}}}})",
         {"hover.overrides.physics", "cannot have a behavior"}},
        {R"("camera": {"position": [0, 0, 1], "target": [0, 0, 1]})", {"camera.target"}},
        {R"("stock": "vellum 2", "paper": 2)", {"version 2", "newer"}},
        {R"("tatter": 1, "sheets": [{}])", {"name it .tatter"}},
    };
    for (const auto& [keys, message] : mistakes) {
        EXPECT_TRUE(mentions(paper_refusal("{" + keys + "}"), message));
        EXPECT_TRUE(paper_refusal("{" + keys + "}").starts_with("a.paper: "));
    }
    EXPECT_NO_THROW(paper(R"({"physics": {"type": "strip", "perforation": 0.6},
                              "sheet": {"height": 16.44}})"));
    EXPECT_NO_THROW(paper(R"({"physics": "cloth", "behavior": {"type": "fly"}})"));
}

TEST(PaperReading, UnknownKeysAreWarnedOfAndKept) {
    const std::string text = R"({
        "sheet": {"widht": 2}, "scene": {"floor": {"y": null}}, "$schema": "paper.schema.json",
        "content": {"type": "blank", "back": {"type": "blank", "back": 1}},
        "deformers": [{"type": "bend", "label": "bow"}], "stage": [1, {"a": 2}]})";
    const SceneFile file = paper(text);
    EXPECT_EQ(file.warnings.size(), 5U);
    EXPECT_TRUE(mentions(joined(file.warnings, "\n"),
                         {"a.paper: sheet.widht: is not a key", "Did you mean \"width\"",
                          "scene.floor: is a key of a later Paperlab", "content.back.back"}));
    EXPECT_EQ(file.scene.sheets[0].size[0], 0.21);
    EXPECT_TRUE(same_json(*file.minimal, text));
    EXPECT_TRUE(same_json(*paper(format_json(*file.full)).minimal, text));
}

TEST(PaperReading, AnOldSpiralBecomesAGap) {
    const auto roll = [](const std::string& options) {
        return R"({"deformers": [{"type": "roll", "options": {)" + options + "}}]}";
    };
    const auto gap = [](const SceneFile& file) {
        return std::get<shape::Roll>(file.scene.sheets[0].shape.deformers->at(0).deformer)
            .thickness;
    };
    const SceneFile old = paper(roll(R"("spiral": 0.015)"));
    EXPECT_DOUBLE_EQ(gap(old), 0.03 * std::numbers::pi);
    EXPECT_TRUE(mentions(old.warnings.at(0), {"deformers.0.options.spiral", "0.0942478"}));
    EXPECT_EQ(paper(format_json(*old.minimal)).warnings, Words());
    EXPECT_EQ(gap(paper(roll(R"("spiral": 0.04)"))), 0.2);
    EXPECT_EQ(gap(paper(roll(R"("spiral": 0.04, "thickness": 0.01)"))), 0.01);
    EXPECT_TRUE(mentions(paper_refusal(roll(R"("spiral": 0.3)")), {"spiral", "0 to 0.2"}));

    const SceneFile state = paper(R"({"states": {"states": {"hover": {"overrides": )" +
                                  roll(R"("spiral": 0.1)") + "}}}}");
    EXPECT_TRUE(same_json(state.full->at("/states/states/hover/overrides"_json_pointer),
                          roll(R"("thickness": 0.2)")));
}

TEST(PaperReading, DeformersWinOverABehaviorWithAWarning) {
    const SceneFile file = paper(R"({"behavior": {"type": "peel"}, "deformers": []})");
    EXPECT_TRUE(mentions(file.warnings.at(0), {"behavior: has no effect"}));
    EXPECT_TRUE(same_json(*file.minimal, R"({"behavior": {"type": "peel"}, "deformers": []})"));
}

}  // namespace
}  // namespace tatter::test
