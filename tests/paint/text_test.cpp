#include "paint/library_toolkit.hpp"
#include "paint/pictures.hpp"
#include "paint/wrap.hpp"
#include "support/dice.hpp"
#include "support/messages.hpp"

namespace tatter::test {
namespace {

using Lines = std::vector<std::string>;

// Noto Sans's own figures, in ems.
constexpr double cap_height = 0.714;
constexpr double h_bearing = 0.097;

// In monospace, whose characters are 0.6 em wide.
Lines wrapped(const std::string& text, double columns, std::size_t most = 1000) {
    static const auto toolkit = paint::make_library_toolkit("");
    Lines lines;
    for (const paint::Line& line :
         wrap(*toolkit, text, {"monospace", 10}, (6 * columns) + 0.5, most)) {
        lines.push_back(line.text);
    }
    return lines;
}

TEST(Wrapping, BreaksAtSpacesHyphensAndLineEnds) {
    EXPECT_EQ(wrapped("one two   three well-made", 11), (Lines{"one two", "three well-", "made"}));
    EXPECT_EQ(wrapped("a\r\n\r\n  b\rc\u2028d\x01\n\n", 9), (Lines{"a", "", "  b", "c", "d"}));
    EXPECT_EQ(wrapped("go 10\u00a0km", 6), (Lines{"go", "10\u00a0km"}));
    EXPECT_EQ(wrapped("a pa\u00adper", 5), (Lines{"a pa\u00ad-", "per"}));
    EXPECT_EQ(wrapped("a pa\u00adper", 4), (Lines{"a", "pa\u00ad-", "per"}));
    EXPECT_EQ(wrapped("", 5), Lines());
}

TEST(Wrapping, LongWordsBreakBetweenWholeCharacters) {
    EXPECT_EQ(wrapped("a bcdefghij", 4), (Lines{"a", "bcde", "fghi", "j"}));
    EXPECT_EQ(wrapped("e\u0301e\u0301", 0), (Lines{"e\u0301", "e\u0301"}));
    EXPECT_EQ(wrapped(std::string(200'000, 'x'), 70, 2), Lines(2, std::string(70, 'x')));
}

TEST(Wrapping, JapaneseBreaksAnywhereButBeforeAStop) {
    EXPECT_EQ(wrapped("猫である。名前", 4 / 0.6), (Lines{"猫であ", "る。名前"}));
}

TEST(Wrapping, AgreesWithCountingCharacters) {
    Dice dice(1);
    for (int trial = 0; trial < 20; ++trial) {
        const auto columns = static_cast<std::size_t>(dice.between(12, 90));
        std::string text;
        Lines wanted;
        for (int i = 0; i < 60; ++i) {
            const std::string word(static_cast<std::size_t>(dice.between(1, 12)), 'a' + (i % 5));
            text += word + " ";
            if (wanted.empty() || wanted.back().size() + 1 + word.size() > columns) {
                wanted.push_back(word);
            } else {
                wanted.back() += " " + word;
            }
        }
        EXPECT_EQ(wrapped(text, columns), wanted);
    }
}

TEST(Wrapping, ALineKeepsItsParagraphsDirectionAndTabsReachStops) {
    const auto toolkit = paint::make_library_toolkit("");
    const paint::TextStyle style{"monospace", 10};
    const auto lines = wrap(*toolkit, "\u05d0 word\nword", style, 25, 9);
    ASSERT_EQ(lines.size(), 3);
    EXPECT_TRUE(lines[1].writing.right_to_left);
    EXPECT_FALSE(lines[2].writing.right_to_left);
    EXPECT_NEAR(toolkit->measure({"a\tb", {}}, style), 26, 0.01);
    EXPECT_NEAR(toolkit->measure({"aaaa\tb", {}}, style), 46, 0.01);
}

// On a sheet of 2048 x 1024 pixels, with an em of 200 and margins of 128.
TextContent capitals(const std::string& text) {
    TextContent block;
    block.text = text;
    block.font = "sans-serif";
    block.size = 100;
    block.padding = 0.125;
    return block;
}

Ink ink_for(const Subject& subject) {
    return ink_of(Painted(scene_with(subject, {2, 1})).front());
}

TEST(TextBlock, InkLiesWhereTheFontsMetricsPutIt) {
    TextContent block = capitals("HH");
    const Ink left = ink_for(block);
    EXPECT_NEAR(left.left, 128 + (200 * h_bearing), 1);
    EXPECT_NEAR(left.top, 128 + (100 * (1 - cap_height)), 1);
    EXPECT_NEAR(left.bottom - left.top, 200 * cap_height, 1);

    block.align = Align::right;
    EXPECT_NEAR(ink_for(block).right, 2048 - 128 - (200 * h_bearing), 1);

    block.text = "HH\nHH";
    block.align = Align::center;
    block.valign = VerticalAlign::center;
    block.line_height = 2;
    block.tracking = 0.5;
    const Ink centred = ink_for(block);
    EXPECT_NEAR(centred.left + centred.right, 2048, 2);
    EXPECT_NEAR(centred.top + centred.bottom, 1024, 2);
    EXPECT_NEAR(centred.bottom - centred.top, 200 * (2 + cap_height), 1.5);
    EXPECT_NEAR((centred.right - centred.left) - (left.right - left.left), 100, 1.5);
}

TEST(TextBlock, LinesThatDoNotFitAreCutWithAWarning) {
    TextContent block = capitals("H\nH\nH");
    block.line_height = 1.25;
    EXPECT_EQ(Painted(scene_with(block, {2, 1})).warnings, "");
    block.text += "\nH";
    const Painted painted(scene_with(block, {2, 1}));
    EXPECT_EQ(ink_of(painted.front()).bands, 3);
    EXPECT_TRUE(mentions(painted.warnings, {"does not all fit"}));
}

TEST(TextBlock, AnyBytesStayWithinTheMargins) {
    Dice dice(2);
    for (int trial = 0; trial < 4; ++trial) {
        TextContent block = capitals("");
        block.size = 20;
        for (int i = 0; i < 1500; ++i) {
            block.text += static_cast<char>(dice.within(128));
        }
        const Ink ink = ink_for(block);
        EXPECT_GT(ink.area, 0);
        // A mark without a base may hang out by up to an em.
        EXPECT_GE(min(ink.left, ink.top), 128 - 40);
        EXPECT_LE(max(ink.right - 1024, ink.bottom), 1024 - 128 + 40);
    }
}

TEST(Card, PartsAreStackedInProportionAndCentred) {
    CardContent card;
    card.font = "sans-serif";
    card.size = 100;
    const auto height_of = [&](std::string CardContent::* part, const char* text) {
        CardContent alone = card;
        alone.rule = false;
        alone.*part = text;
        const Ink ink = ink_for(alone);
        return ink.bottom - ink.top;
    };
    EXPECT_NEAR(height_of(&CardContent::title, "x"), 0.52 * 200 * cap_height, 1.5);
    EXPECT_NEAR(height_of(&CardContent::note, "H"), 0.46 * 200 * cap_height, 1.5);
    EXPECT_NEAR(height_of(&CardContent::body, "H\nH"), 200 * (1.35 + cap_height), 1.5);

    card.title = card.body = card.note = "H";
    card.rule = false;
    const Ink plain_card = ink_for(card);
    EXPECT_EQ(plain_card.bands, 3);
    EXPECT_NEAR(plain_card.top + plain_card.bottom, 1024, 10);
    card.rule = true;
    const double with_rule = ink_for(card).area;
    EXPECT_GT(with_rule, plain_card.area + 1800);
    card.ruled = true;
    EXPECT_GT(ink_for(card).area, with_rule + 900);
}

TEST(Card, AFullCardKeepsItsMarginsAndWarns) {
    CardContent card;
    card.font = "serif";
    card.title = card.note = "H";
    card.body = std::string(500, 'H');
    const Painted painted(scene_with(card, {2, 1}));
    EXPECT_GE(ink_of(painted.front()).top, 102);
    EXPECT_LE(ink_of(painted.front()).bottom, 1024 - 102);
    EXPECT_TRUE(mentions(painted.warnings, {"does not all fit"}));
}

}  // namespace
}  // namespace tatter::test
