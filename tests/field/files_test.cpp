// Reading fields, their pictures, and what is written of them.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "field/fields.hpp"
#include "io/obj.hpp"
#include "io/png.hpp"
#include "paint/artwork.hpp"
#include "paint/images/maps.hpp"
#include "play/show.hpp"
#include "scene/describe.hpp"
#include "sheet/field_artwork.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

std::string picture(int width, int height, std::uint8_t grey) {
    return encode_png(std::vector<std::uint8_t>(std::size_t{4} * width * height, grey),
                      {width, height});
}

FieldArtwork artwork_of(const Scene& scene) {
    return *paint_artwork(scene, [](const std::string& warning) {
                ADD_FAILURE() << warning;
            }).field;
}

TEST(FieldFiles, MistakesAreNamed) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
        {R"("layout": "rign")", {"layout", "rign", "Did you mean \"ring\""}},
        {R"("layout": {"type": "fan", "radius": 1})", {"layout.radius", "is not a key"}},
        {R"("count": 20001)", {"count", "20001"}},
        {R"("layout": {"type": "sheet", "rows": 200, "columns": 200})", {"layout", "20,000"}},
        {R"("paper": "denim")", {"paper", "denim", "photo-print"}},
        {R"("paper": {"sheet": {"width": -1}})", {"paper.sheet.width", "-1"}},
        {R"("sheets": [{}, {"paper": {"stock": "tin"}}])", {"sheets.1.paper.stock", "tin"}},
        {R"("paper": {"states": {"states": {"hovr": {}}}})", {"paper.states.states.hovr"}},
        {R"("field": 2, "later": 1)", {"version 2", "newer"}},
    };
    for (const auto& [keys, parts] : cases) {
        EXPECT_TRUE(mentions(message_of<InputError>([&] { field_scene(keys); }), parts));
    }
    EXPECT_TRUE(
        mentions(message_of<InputError>([] { load_file({.name = "denim", .images = "."}); }),
                 {"--images needs a field"}));
}

TEST(FieldFiles, SheetsMergeOverThePaperOrNameAnother) {
    const SceneFile file = parse_file(
        R"({"paper": "photo-print", "sheets": [{}, {"paper": {"stock": "kraft"}}, {"paper": "pinned-sheet"}]})",
        {.name = "a.field", .overrides = {"paper.sheet.width=2", "layout=fan", "layout.sweep=10"}});
    const FieldSpec& field = *file.scene.field;
    ASSERT_EQ(count_of(field), 3);
    EXPECT_EQ(sheet_of(field, 0).material.stock, Stock::photo_gloss);
    EXPECT_EQ(sheet_of(field, 1).material.stock, Stock::kraft);
    EXPECT_EQ(sheet_of(field, 1).size, (Pair{2 * unit, 0.9 * unit}));
    EXPECT_EQ(sheet_of(field, 2).size, (Pair{1.2 * unit, 1.5 * unit}));
    EXPECT_EQ(std::get<layout::Fan>(field.layout).sweep, 10);
    EXPECT_TRUE(mentions(file.warnings.at(0), {"sheets.2.paper.physics", "not simulated"}));
    for (const auto& written : {file.full, file.minimal}) {
        EXPECT_EQ(*parse_file(written->dump(), {"piped"}).full, *file.full);
    }
}

TEST(FieldFiles, AFolderIsAGalleryInNaturalOrderWithoutWhatCannotBeRead) {
    const Scratch scratch;
    scratch.write("b10.png", picture(10, 30, 30));
    scratch.write("B2.PNG", picture(40, 20, 200));
    scratch.write("a.png", picture(40, 20, 9).substr(0, 50));
    scratch.write("._b10.png", "not a picture");
    scratch.write("notes.txt", "nor this");
    const SceneChoice choice = {
        .name = "field-ring", .overrides = {"resolution=32"}, .images = scratch.folder()};
    Scene scene = load_file(choice).scene;
    read_maps(scene);
    ASSERT_EQ(unreadable_pictures(scene).size(), 1);
    EXPECT_TRUE(mentions(unreadable_pictures(scene)[0], {"a.png", "cut short"}));
    ASSERT_EQ(count_of(*scene.field), 2);
    const FieldArtwork artwork = artwork_of(scene);
    for (int i = 0; i < 2; ++i) {
        const Pair size = sheet_of(*scene.field, i).size;
        EXPECT_NEAR(size[0] / size[1], i == 0 ? 2 : 1.0 / 3, 1e-9);
        EXPECT_EQ(artwork.pictures.at(artwork.faces[i][0]).pixels[0], i == 0 ? 200 : 30);
    }

    const auto refusal = [&] {
        return message_of<InputError>([&] { load_file(choice).amend(read_maps); });
    };
    for (const char* const name : {"b10.png", "B2.PNG"}) std::filesystem::remove(scratch / name);
    EXPECT_TRUE(mentions(refusal(), {"no picture that can be read", "a.png"}));
    std::filesystem::remove(scratch / "a.png");
    EXPECT_TRUE(mentions(refusal(), {"has no PNG, JPEG or WebP"}));
}

TEST(FieldFiles, FacesThatAreAlikeArePaintedOnce) {
    const FieldArtwork artwork =
        artwork_of(field_scene(R"("images": ["builtin:prints"], "count": 70, "resolution": 40,
        "paper": {"content": {"type": "blank", "back": {"type": "text", "text": "back"}}})"));
    ASSERT_EQ(artwork.pictures.size(), 71);
    std::set<std::vector<std::uint8_t>> different;
    for (const Bitmap& one : artwork.pictures) different.insert(one.pixels);
    EXPECT_EQ(different.size(), 71);
    EXPECT_EQ(artwork.faces[69][1], artwork.faces[0][1]);
}

TEST(FieldFiles, ASceneMayBeAFieldAloneWhichIsWrittenHashedAndChanged) {
    Show show(
        parse_file(R"({"tatter": 1, "field": {"count": 3, "entrance": "none", "position": [0, 5, 0],
                                                     "images": ["builtin:prints"]}})",
                   {"a.tatter"}),
        {});
    const std::string obj = encode_obj(show.scene(), show.world().snapshot());
    EXPECT_TRUE(mentions(obj, {"o field0\n", "o field2\n", "\nv -0.105 5.14556"}));
    const std::uint64_t hash = show.world().report().state_hash;
    show.step();
    EXPECT_NE(show.world().report().state_hash, hash);
    show.reset();
    EXPECT_EQ(show.world().report().state_hash, hash);

    const Vec3d before = show.world().field()->place(0).position;
    show.set(std::vector<std::string>{"field.layout=wall"});
    EXPECT_LT(length(show.world().field()->place(0).position - before), 1e-9);
    EXPECT_EQ(show.revisions().artwork, 0);
    show.set(std::vector<std::string>{"field.count=null", "field.layout=sheet"});
    const std::uint64_t painted = show.revisions().artwork;
    show.set(std::vector<std::string>{"field.layout.rows=3"});
    EXPECT_EQ(show.world().report().field->sheets, 15);
    EXPECT_GT(show.revisions().artwork, painted);
}

TEST(FieldFiles, ThePublishedSchemaAndReferenceAreCurrent) {
    EXPECT_TRUE(read_file(TATTER_SOURCE_DIR "/schemas/field.schema.json") ==
                json_schema_text(Format::field))
        << "run ./dev schema field > schemas/field.schema.json";
    EXPECT_TRUE(read_file(TATTER_SOURCE_DIR "/docs/field-reference.md") ==
                reference_page(Format::field))
        << "run ./dev schema field --markdown > docs/field-reference.md";
}

}  // namespace
}  // namespace tatter::test
