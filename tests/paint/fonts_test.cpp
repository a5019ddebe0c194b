#include <algorithm>
#include <cstdlib>

#include "paint/library_toolkit.hpp"
#include "paint/pictures.hpp"
#include "paint/type/family_list.hpp"
#include "paint/type/shaping.hpp"
#include "paint/type/unicode.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

using paint::Glyph;
using paint::ShapedLine;

// The machine's fonts are those in a scratch folder, with nowhere to cache them.
class Fonts : public testing::Test {
protected:
    void SetUp() override { configure(""); }
    void TearDown() override { unsetenv("FONTCONFIG_FILE"); }

    void configure(const std::string& more) const {
        const std::string rules =
            "<fontconfig><dir>" + installed.folder().string() + "</dir>" + more + "</fontconfig>";
        setenv("FONTCONFIG_FILE", installed.write("fonts.conf", rules).c_str(), 1);
    }

    void install(const std::string& name) const {
        std::filesystem::copy_file(paint::built_font_folder() + "/" + name, installed / name);
    }

    ShapedLine shaped(const std::string& text, double tracking = 0) {
        return shape_line(fonts, {text, paint::unicode::writing_of(text)},
                          {"serif", 100, 400, tracking});
    }

    std::vector<unsigned> glyphs_of(const std::string& text, double tracking = 0) {
        std::vector<unsigned> indices;
        for (const Glyph& glyph : shaped(text, tracking).glyphs) {
            indices.push_back(glyph.index);
        }
        return indices;
    }

    // The characters of a text whose characters all take two bytes or one, from left to right.
    std::string as_seen(const std::string& text) {
        std::string seen;
        for (const Glyph& glyph : shaped(text).glyphs) {
            seen += text.substr(glyph.cluster, (text[glyph.cluster] & 0x80) != 0 ? 2 : 1);
        }
        return seen;
    }

    Scratch installed;
    paint::FontFinder fonts{paint::built_font_folder()};
};

double area_of(paint::Toolkit& toolkit, const std::string& text, const paint::TextStyle& style) {
    double area = 0;
    for (const int coverage : toolkit.draw({text, {}}, style, 10, 150, 600, 200).coverage) {
        area += coverage / 255.0;
    }
    return area;
}

TEST_F(Fonts, FamilyListsFollowCss) {
    const auto families =
        paint::parse_families(R"( "Foo, Bar" ,Times   New Roman,, 'serif', SANS-SERIF)");
    ASSERT_EQ(families.size(), 4);
    EXPECT_EQ(families[0].name, "foo, bar");
    EXPECT_EQ(families[1].name, "times new roman");
    EXPECT_FALSE(families[2].genre);
    EXPECT_EQ(families[3].genre, paint::Genre::sans);
}

TEST_F(Fonts, TheGenericsNeedNoFontsOnTheMachine) {
    testing::internal::CaptureStderr();
    const auto bare = paint::make_library_toolkit("", installed / "absent");
    const auto full = paint::make_library_toolkit("");
    for (const char* font : {default_font, "sans-serif", "Absent, monospace"}) {
        const paint::TextStyle style{font, 100};
        EXPECT_GT(area_of(*bare, "Hag", style), 2000);
        EXPECT_EQ(area_of(*bare, "Éßжω", style), area_of(*full, "Éßжω", style));
    }
    EXPECT_NEAR(bare->measure({"iWm.", {}}, {"monospace", 100}), 4 * 60, 0.1);
    // Serifs add ink to a plain stem.
    EXPECT_GT(area_of(*bare, "l", {"serif", 100}), 1.1 * area_of(*bare, "l", {"sans-serif", 100}));
    EXPECT_TRUE(bare->take_warnings().empty());
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(Fonts, InstalledFamiliesAreFoundByNameAndWeightAndAsFallback) {
    for (const char* name : {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSans-Oblique.ttf"}) {
        install(name);
    }
    for (const std::string& cache :
         {std::string(), "<cachedir>" + (installed / "cache").string() + "</cachedir>"}) {
        configure(cache);
        const auto toolkit = paint::make_library_toolkit("", installed / "absent");
        // The advances in DejaVu's own tables, of 2048 to the em.
        EXPECT_NEAR(toolkit->measure({"M", {}}, {"Absent, 'dejavu SANS', serif", 2048, 400}), 1767,
                    1);
        EXPECT_NEAR(toolkit->measure({"M", {}}, {"DejaVu Sans", 2048, 800}), 2038, 1);
        EXPECT_GT(area_of(*toolkit, "\u05d0", {"serif", 100}), 500);
        EXPECT_TRUE(toolkit->take_warnings().empty());
    }
}

TEST_F(Fonts, WhatIsLackingIsNamed) {
    const auto toolkit = paint::make_library_toolkit("", installed / "absent");
    area_of(*toolkit, "a\u732b\u200d\u2003\ufe0f", {"Absent Face", 100});
    const std::vector<std::string> warnings = toolkit->take_warnings();
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_TRUE(mentions(warnings[0], {"Absent Face"}));
    EXPECT_TRUE(mentions(warnings[1], {"has U+732B, so"}));
}

TEST_F(Fonts, EveryWeightIsHeavierThanTheOneBefore) {
    const auto toolkit = paint::make_library_toolkit("");
    for (const char* font : {"serif", "sans-serif", "monospace"}) {
        for (const double weight : {100, 200, 300, 400, 500, 600, 700, 800}) {
            EXPECT_LT(area_of(*toolkit, "no", {font, 100, weight}),
                      area_of(*toolkit, "no", {font, 100, weight + 100}))
                << font << weight;
        }
    }
}

TEST_F(Fonts, GlyphsStandBetweenPixels) {
    const auto toolkit = paint::make_library_toolkit("");
    const auto centre = [&](double left) {
        const paint::Stencil stencil = toolkit->draw({"o", {}}, {"serif", 20}, left, 30, 50, 50);
        double moment = 0;
        double total = 0;
        for (std::size_t i = 0; i < stencil.coverage.size(); ++i) {
            moment += static_cast<double>(i % 50) * stencil.coverage[i];
            total += stencil.coverage[i];
        }
        return moment / total;
    };
    EXPECT_NEAR(centre(10.25) - centre(10), 0.25, 0.03);
}

TEST_F(Fonts, PairsAreKernedAndLigaturesGiveWayToTracking) {
    EXPECT_LT(shaped("AV").width, shaped("A").width + shaped("V").width - 3);
    EXPECT_EQ(glyphs_of("fi").size(), 1);
    EXPECT_EQ(glyphs_of("fi", 0.1).size(), 2);
    EXPECT_NEAR(shaped("HHq\u0301H", 0.25).width - shaped("HHq\u0301H").width, 3 * 25, 1e-6);
}

TEST_F(Fonts, AccentsSitOnTheirLetters) {
    EXPECT_EQ(glyphs_of("e\u0301"), glyphs_of("\u00e9"));
    const ShapedLine capital = shaped("Q\u0301");
    ASSERT_EQ(capital.glyphs.size(), 2);
    EXPECT_EQ(capital.width, shaped("Q").width);
    EXPECT_GT(capital.glyphs[1].y, 10);
}

TEST_F(Fonts, MixedDirectionsAreOrderedAsUnicodeSays) {
    EXPECT_EQ(as_seen("ab \u05d0\u05d1 12 \u05d2 cd"), "ab \u05d2 12 \u05d1\u05d0 cd");
    EXPECT_EQ(as_seen("\u05d0\u05d1 ab cd!"), "!ab cd \u05d1\u05d0");
    const ShapedLine line = shaped("\u05d0(\u05d1\t12");
    EXPECT_TRUE(std::ranges::is_sorted(line.glyphs, {}, &Glyph::x));
    EXPECT_EQ(line.glyphs.at(3).index, glyphs_of(")")[0]);
}

TEST_F(Fonts, ArabicJoinsEvenWhenTracked) {
    // Ain has four forms, and no dots.
    std::vector<unsigned> forms = glyphs_of("\u0639\u0639\u0639");
    EXPECT_EQ(forms, glyphs_of("\ufecb\ufecc\ufeca"));
    forms.push_back(glyphs_of("\u0639")[0]);
    std::ranges::sort(forms);
    EXPECT_EQ(std::ranges::adjacent_find(forms), forms.end());
    EXPECT_EQ(shaped("\u0639\u0639\u0639", 0.3).width, shaped("\u0639\u0639\u0639").width);
}

TEST_F(Fonts, EachClusterFallsBackByItself) {
    const ShapedLine line = shaped("a\u732bb\u0e01");
    ASSERT_EQ(line.glyphs.size(), 4);
    EXPECT_EQ(line.glyphs[1].face->family(), "noto sans cjk sc");
    EXPECT_NEAR(line.glyphs[2].x - line.glyphs[1].x, 100, 0.01);
    EXPECT_EQ(line.glyphs[2].face->family(), "noto serif");
    EXPECT_EQ(line.glyphs[3].face->family(), "noto serif thai");
    for (const Glyph& glyph : shaped("\u300c\u732b\u3067\u3002").glyphs) {
        EXPECT_EQ(glyph.face->family(), "noto sans cjk jp");
    }
}

}  // namespace
}  // namespace tatter::test
