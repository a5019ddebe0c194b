// The reader of weaving drafts.
#include "scene/draft/wif.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "scene/input_error.hpp"
#include "scene/wif_sample.hpp"
#include "support/dice.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

using Rows = std::vector<std::string>;

// Worked out on paper from the sample.
Rows sample_drawdown() {
    return {"11001", "01100", "00110"};
}

std::string every(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

TEST(Wif, TheDraftsOfOtherProgramsGiveTheirStatedDrawdowns) {
    struct Stated {
        const char* name;
        std::size_t ends;
        std::size_t picks;
        int up;
        const char* first_pick;
    };
    const std::filesystem::path folder = TATTER_SOURCE_DIR "/../shared/data/wif";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "there is no " << folder;
    const std::vector<Stated> drafts = {
        {"weaveit-liftplan-641", 641, 641, 152021, "1100110000001100"},
        {"fiberworks-converted-multi-treadle", 5, 6, 13, "01101"},
        {"weavepoint-converted-1200", 1200, 1200, 16, "1010"},
        {"handedited-liftplan", 4, 6, 2, "0100"},
        {"handedited-private-sections", 5, 6, 2, "00001"},
        {"weaveit-32-shaft-twill", 62, 62, 2043, "1101110001011001"},
        {"handweaving-plain", 2, 2, 2, "01"},
        {"handweaving-2229", 24, 24, 240, "0001000100010001"},
        {"wifviewer-sinking-3-1-twill", 16, 16, 192, "0111011101110111"},
        {"wifviewer-2-2-twill", 16, 16, 128, "1100110011001100"}};
    for (const Stated& stated : drafts) {
        SCOPED_TRACE(stated.name);
        const Rows rows =
            parse_wif(read_file(folder / (std::string(stated.name) + ".wif"))).drawdown;
        ASSERT_EQ(rows.size(), stated.picks);
        EXPECT_EQ(rows[0].size(), stated.ends);
        EXPECT_TRUE(rows[0].starts_with(stated.first_pick));
        std::ptrdiff_t up = 0;
        for (const std::string& row : rows) up += std::ranges::count(row, '1');
        EXPECT_EQ(up, stated.up);
    }
}

TEST(Wif, AnUntidyFileReadsLikeACleanOne) {
    const std::string stripe = "[WARP COLORS]\n2=2\n";
    const std::string clean = sample_wif() + stripe;
    std::string lower = clean;
    std::ranges::transform(lower, lower.begin(), [](char letter) { return std::tolower(letter); });
    std::string wide = "\xff\xfe";
    for (const char letter : clean) wide += {letter, '\0'};
    const auto changed = [&](const char* from, const char* to) {
        return sample_wif(from, to) + stripe;
    };
    const std::size_t middle = clean.find("[THREADING]");
    for (const std::string& text : {clean,
                                    lower,
                                    wide,
                                    every(clean, "\n", "\r\n"),
                                    every(clean, "\n", "\r"),
                                    "\xef\xbb\xbf" + clean,
                                    every(clean, "\n", " ; a comment, 1=2\n\n"),
                                    every(clean, "=", "\t= "),
                                    every(clean, ",", " , "),
                                    every(clean, "=", "\xa0=\xc2\xa0"),
                                    every(every(clean, "[", "  [ "), " COLORS", "  Colors "),
                                    clean.substr(middle) + clean.substr(0, middle),
                                    "Sent from my loom\n" + clean + "\x1a",
                                    clean + "[TEXT]\nTitle=K\xf6per \x96 \x93neu\x94; "
                                            "2/2\n[PRIVATE X Y]\n[odd\n1=x\n[NOTES]\n1=[a]",
                                    changed("0.05", "0,05"),
                                    changed("Threads=5", "Threads=9\nThreads=5"),
                                    changed("Threads=5", ""),
                                    changed("Threads=3", ""),
                                    changed("Rising Shed=true", ""),
                                    changed("Shafts=4\nTreadles=4", "Shafts=2\nTreadles=1"),
                                    changed("5=1", "5=0,1,\n6=2\n7\n8="),
                                    changed("Range=0,255", ""),
                                    changed("Color=1", "Color=1,0,0,0"),
                                    changed("Color=1", "Color=7,255,0,51")}) {
        SCOPED_TRACE(text);
        const Draft draft = parse_wif(text);
        EXPECT_EQ(draft.drawdown, sample_drawdown());
        EXPECT_EQ(draft.warp.colors,
                  (std::vector<Dye>{
                      {255, 0, 51}, {0, 102, 0}, {255, 0, 51}, {255, 0, 51}, {255, 0, 51}}));
        EXPECT_EQ(draft.weft.colors, std::vector<Dye>(3, {0, 102, 0}));
        EXPECT_DOUBLE_EQ(draft.warp.spacings.at(4), 1.27e-3);
    }
}

TEST(Wif, ShedsAndLiftplans) {
    const auto drawdown = [](const std::string& text) { return parse_wif(text).drawdown; };
    EXPECT_EQ(drawdown(sample_wif("Shed=true", "Shed=No")), (Rows{"00110", "10011", "11001"}));
    EXPECT_EQ(drawdown(sample_wif() + "1=1,2\n").at(0), "11101");  // two treadles
    EXPECT_EQ(drawdown(sample_wif("5=1", "5=1,3")), (Rows{"11001", "01101", "00111"}));
    const std::string liftplan = "[LIFTPLAN]\n1=4\n2=0\n";
    EXPECT_EQ(drawdown(sample_wif() + liftplan), (Rows{"00010", "00000", "00110"}));
    EXPECT_EQ(drawdown(sample_wif("[TIEUP]", "[OTHER]") + liftplan),
              (Rows{"00010", "00000", "00000"}));
    EXPECT_EQ(drawdown(sample_wif() + liftplan + "[CONTENTS]\nLIFTPLAN=no"), sample_drawdown());
    EXPECT_EQ(drawdown(sample_wif() + "[LIFTPLAN]\n1=0\n"), sample_drawdown());
}

// With an end on each shaft, a liftplan is the drawdown itself.
TEST(Wif, AnyPictureSurvivesAsALiftplanOnManyShafts) {
    Dice dice(3);
    for (const int shafts : {31, 32, 33, 64, 65, 500}) {
        Rows picture(7);
        std::string text = "[THREADING]\n";
        for (int end = 1; end <= shafts; ++end)
            text += std::to_string(end) + "=" + std::to_string(shafts + 1 - end) + "\n";
        text += "[LIFTPLAN]";
        for (int pick = 0; pick < 7; ++pick) {
            text += "\n" + std::to_string(pick + 1) + "=0";
            for (int end = 1; end <= shafts; ++end) {
                picture[pick] += dice.within(1) > 0 ? '1' : '0';
                if (picture[pick].back() == '1') text += "," + std::to_string(shafts + 1 - end);
            }
        }
        EXPECT_EQ(parse_wif(text).drawdown, picture);
    }
}

TEST(Wif, ColoursAreScaledFromTheirRange) {
    const auto first = [](const std::string& range, const std::string& color) {
        return parse_wif(every(sample_wif("Range=0,255", range), "255,0,51", color))
            .warp.colors.at(0);
    };
    EXPECT_EQ(first("Range=0,999", "999,0,200"), (Dye{255, 0, 51}));
    EXPECT_EQ(first("Range=0,65535", "65535,0,13107"), (Dye{255, 0, 51}));
    EXPECT_EQ(first("", "999,0,200"), (Dye{255, 0, 51}));
    EXPECT_EQ(
        parse_wif(sample_wif() + "[COLOR PALETTE]\nRange=1,101\n[COLOR TABLE]\n1=101,1,21\n2=1,1,1")
            .warp.colors.at(0),
        (Dye{255, 0, 51}));
    EXPECT_TRUE(parse_wif(sample_wif("[COLOR TABLE]", "[OTHER]")).warp.colors.empty());
}

TEST(Wif, SizesAreInTheirUnits) {
    const auto warp = [](const std::string& sizes, const std::string& more = "") {
        return parse_wif(sample_wif("Units=Inches\nSpacing=0.05", sizes) + more).warp;
    };
    EXPECT_DOUBLE_EQ(warp("Units=Decipoints\nSpacing=36").spacings.at(0), 1.27e-3);
    EXPECT_DOUBLE_EQ(warp("Units=centimeters\nSpacing=0.127").thicknesses.at(0), 1.27e-3);
    EXPECT_DOUBLE_EQ(warp("Units=Inches\nSpacing=0\nThickness=0.05").spacings.at(0), 1.27e-3);
    EXPECT_DOUBLE_EQ(warp("Spacing=7").spacings.at(0), 1e-3);
    EXPECT_TRUE(warp("Units=Inches").spacings.empty());
    const DraftThreads varied =
        warp("Units=Centimeters\nSpacing=0.1\nThickness=0.05\nThickness Zoom=2",
             "[WARP THICKNESS]\n2=0.1\n[WARP THICKNESS ZOOM]\n3=3\n[WARP SPACING]\n5=0.3");
    EXPECT_DOUBLE_EQ(varied.thicknesses.at(0), 1e-3);
    EXPECT_DOUBLE_EQ(varied.thicknesses.at(1), 2e-3);
    EXPECT_DOUBLE_EQ(varied.thicknesses.at(2), 1.5e-3);
    EXPECT_DOUBLE_EQ(varied.spacings.at(4), 3e-3);
}

TEST(Wif, WhatCannotBeWovenNamesItsSectionAndLine) {
    const std::vector<std::pair<std::string, Rows>> cases = {
        {"", {"[THREADING]", "line 1"}},
        {sample_wif("[THREADING]", "[OTHER]"), {"[THREADING]", "line 35"}},
        {sample_wif("[THREADING]", "[THREADING"), {"[THREADING], line 21", "]"}},
        {sample_wif("[TIEUP]", "[OTHER]"), {"[TIEUP]", "[LIFTPLAN]"}},
        {sample_wif("[TREADLING]", "[TREADLING]\n[OTHER]"), {"[TREADLING], line 32"}},
        {sample_wif("5=1", "5=one"), {"[THREADING], line 26", "5=one"}},
        {sample_wif("5=1", "5=-1"), {"[THREADING], line 26"}},
        {sample_wif("5=1", "5=99999999999"), {"[THREADING], line 26"}},
        {sample_wif("5=1", "5=9"), {"[THREADING], line 26", "shaft 9", "line 4"}},
        {sample_wif("5=1", "0=1"), {"[THREADING], line 26", "starts at 1"}},
        {sample_wif("5=1", "x=1"), {"[THREADING], line 26"}},
        {sample_wif("4=1,4", "4=1,5"), {"[TIEUP], line 31", "shaft 5"}},
        {sample_wif() + "3=6", {"[TREADLING], line 36", "treadle 6"}},
        {sample_wif() + "[TIEUP]\n1=0\n2=0\n3=0", {"[TREADLING], line 32", "never interlace"}},
        {sample_wif("Shed=true", "Shed=up"), {"[WEAVING], line 6", "true"}},
        {sample_wif("Threads=5", "Threads=0"), {"[WARP], line 8"}},
        {sample_wif("Threads=3", "Threads=2000000000"), {"[WEFT], line 13", "8,000"}},
        {sample_wif("Threads=3", "Threads=3000") + "[WARP]\nThreads=3000",
         {"[WEFT], line 12", "4,000,000"}},
        {sample_wif("Inches", "Ells"), {"[WARP], line 10", "Centimeters"}},
        {sample_wif("0.05", "nan"), {"[WARP], line 11"}},
        {sample_wif("0.05", "24"), {"[WARP], line 11", "609.6 mm"}},
        {sample_wif("Color=2", "Color=3"), {"[WEFT], line 14", "colour 3"}},
        {sample_wif("0,255", "9,9"), {"[COLOR PALETTE], line 16"}},
        {sample_wif("0,102,0", "0,302,0"), {"[COLOR TABLE], line 19", "0 to 255"}},
        {sample_wif("0,102,0", "0,102"), {"[COLOR TABLE], line 19"}}};
    for (const auto& [text, parts] : cases)
        EXPECT_TRUE(mentions(message_of<InputError>([&] { parse_wif(text); }), parts));
}

}  // namespace
}  // namespace tatter::test
