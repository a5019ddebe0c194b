#include "scene/color.hpp"

#include "paint/pictures.hpp"

namespace tatter::test {
namespace {

Rgba bytes_of(std::string_view text) {
    const Color color = parse_color(text).value();
    const auto byte = [](float share) { return static_cast<int>(std::lround(255 * share)); };
    return {byte(color.red), byte(color.green), byte(color.blue), byte(color.alpha)};
}

TEST(Color, EverySpellingOfOneColourAgrees) {
    for (const char* text :
         {"rebeccapurple", " RebeccaPurple\n", "#639", "#639F", "#663399", "#663399ff",
          "rgb(102,51,153)", "RGB( 102 51 153 )", "rgba(40%, 20%, 60%, 1)",
          "rgb(1.02e2 +51 153/100%)", "hsl(270, 50%, 40%)", "hsl(-90deg 50% 40%)",
          "hsla(.75turn 50 40 / 1)", "hsl(300grad,50%,40%)", "hsl(4.712389rad 50% 40%)"}) {
        EXPECT_EQ(bytes_of(text), (Rgba{102, 51, 153, 255})) << text;
    }
}

TEST(Color, AlphaAndRangesFollowCss) {
    EXPECT_EQ(bytes_of("#0f08"), (Rgba{0, 255, 0, 136}));
    EXPECT_EQ(bytes_of("hsl(120 100% 25% / 20%)"), (Rgba{0, 128, 0, 51}));
    EXPECT_EQ(bytes_of("transparent"), (Rgba{0, 0, 0, 0}));
    EXPECT_EQ(bytes_of("rgba(300, -5, 0, 2)"), red);
}

TEST(Color, AnythingElseIsRefused) {
    for (const char* text :
         {"",           "#",          "#12",          "#12345",    "#1234567",     "#ggg",
          "#-12",       "663399",     "bleu",         "rgb()",     "rgb(1,2)",     "rgb(1,2,3,)",
          "rgb(1,,3)",  "rgb(1,2 3)", "rgb(1 2 3 4)", "rgb(1,2,3", "rgb(nan,0,0)", "rgb(1px,2,3)",
          "lab(1 2 3)", "red blue"}) {
        EXPECT_FALSE(parse_color(text)) << text;
    }
}

TEST(Color, MiddleGreyIsAFifthOfTheLight) {
    EXPECT_NEAR(to_linear(parse_color("gray").value()).y, 0.21586, 1e-5);
    EXPECT_NEAR(linear_to_srgb(0.18f), 0.46136, 1e-5);
}

}  // namespace
}  // namespace tatter::test
