// A show that is saved and restored goes on as if it never had been.
#include <gtest/gtest.h>

#include <cmath>

#include "play/shows.hpp"
#include "support/dice.hpp"
#include "support/messages.hpp"
#include "world/paper.hpp"
#include "world/rolled_paper.hpp"
#include "world/sheet.hpp"

namespace tatter::test {
namespace {

std::vector<float> shown(Played& show) {
    std::vector<float> numbers;
    const auto add = [&](const Vec3f& point) {
        numbers.insert(numbers.end(), {point.x, point.y, point.z});
    };
    for (const SheetView& view : show.world().snapshot().sheets) {
        if (const auto* const cloth = std::get_if<const Surface*>(&view)) {
            for (const SurfaceNode& node : (*cloth)->nodes) {
                add(node.position);
                add({node.strain[0] + node.slip[1], static_cast<float>(node.piece),
                     node.intact_cell ? 1.0f : 0.0f});
            }
            for (const Crossing& crossing : (*cloth)->crossings)
                numbers.push_back(static_cast<float>((256 * crossing.warp) + crossing.weft));
            continue;
        }
        const PaperSurface& paper = *std::get<const PaperSurface*>(view);
        for (const PaperVertex& vertex : paper.vertices) add(vertex.position);
        numbers.push_back(static_cast<float>(paper.triangles.size() + paper.creases.size()));
    }
    return numbers;
}

// Into a fresh show, and back into one that has gone on. Returns the reports at the two times.
std::array<SheetReport, 2> expect_exact_resume(const SceneFile& file, double saved_at, double end) {
    Played whole(file);
    const Bytes bytes = whole.until(saved_at).save();
    const SheetReport then = whole.sheet();

    Played drawn(file);
    drawn.enter(whole.state(Archive::Depth::looks));
    EXPECT_TRUE(shown(drawn) == shown(whole));

    const std::uint64_t unbroken = whole.until(end).hash();
    const std::vector<float> looks = shown(whole);
    const SheetReport last = whole.sheet();
    Played fresh(file);
    for (Played* const show : {&fresh, &whole}) {
        show->restore(bytes);
        EXPECT_NE(show->hash(), unbroken);
        EXPECT_EQ(show->until(end).hash(), unbroken);
        EXPECT_TRUE(shown(*show) == looks);
        EXPECT_EQ(show->sheet().broken_warps, last.broken_warps);
    }
    return {then, last};
}

TEST(Checkpoint, ResumesClothInMidTear) {
    const auto [then, last] = expect_exact_resume(file_of(ripped_cloth), 0.22, 0.5);
    EXPECT_GT(then.broken_warps + then.broken_picks, 0);
    EXPECT_GT(last.broken_warps + last.broken_picks, then.broken_warps + then.broken_picks);
}

TEST(Checkpoint, ResumesPaperThatIsCreasedAndInMidTear) {
    const SceneFile file = file_of(R"({"tatter": 1, "sheets": [{
        "size": [0.08, 0.06], "grid": [15, 13], "material": "printer",
        "cuts": [{"from": [0.002, 0.03], "to": [0.002, 0.015]}],
        "scores": [{"from": [-0.04, -0.015], "to": [0.04, -0.015], "angle": 30, "time": 0.05}],
        "grabs": [{"at": [-0.02, 0.025], "path": [[0.5, -0.05, 0, 0.06]]},
                  {"at": [0.022, 0.025], "path": [[0.5, 0.05, 0, -0.06]]}]}]})");
    const auto [then, last] = expect_exact_resume(file, 0.15, 0.4);
    EXPECT_EQ(then.pieces, 1);
    EXPECT_GT(then.grabs[0].peak_force, 0.2);
    EXPECT_EQ(last.pieces, 2);
}

TEST(Checkpoint, ResumesSheetsInContactUnderKeyframes) {
    expect_exact_resume(
        file_of(falling_note, {R"(sheets.1={"size": [0.03, 0.03], "grid": [5, 5],
        "material": "kraft", "position": [0.01, 0.004, 0], "rotation": [-90, 20, 0]})",
                               R"(colliders=[{"type": "plane", "point": [0, -0.003, 0]}])",
                               R"(air={"wind": [1, 0, 0], "gusts": 0.5})", R"(keyframes=[
        {"key": "air.wind.0", "time": 0.3, "value": 2},
        {"key": "colliders.0.point.0", "time": 0.3, "value": 0.02},
        {"key": "timeScale", "time": 0.3, "value": 0.5}])"}),
        0.15, 0.25);
}

TEST(Checkpoint, ResumesAtKeyframedMechanics) {
    expect_exact_resume(file_of(hanging_note, {"air.wind.2=1", R"(keyframes=[
        {"key": "sheets.0.size.0", "time": 0.1, "value": 0.1}])"}),
                        0.04, 0.08);
}

TEST(Checkpoint, ResumesPosedPaperWithItsCreases) {
    expect_exact_resume(preset("letter-fold", {"behavior.progress=0"}), 3.5, 5.2);
}

TEST(Checkpoint, ResumesAStripAsItPilesUp) {
    expect_exact_resume(
        file_of(short_roll, {R"(keyframes=[{"key": "physics.scroll", "time": 2, "value": 3}])"}),
        1.5, 2);
}

TEST(Checkpoint, ResumesAFieldInMidBlend) {
    expect_exact_resume(preset("field-ring", {"count=4", R"(keyframes=[
        {"key": "layout.radius", "time": 0.1, "value": 2},
        {"key": "layout.radius", "time": 0.1, "value": 3}])"}),
                        0.2, 0.4);
}

TEST(Checkpoint, ResumesAWalkAmongBanners) {
    expect_exact_resume(preset("stage-nave", {"count=4"}), 0.2, 0.4);
}

TEST(Checkpoint, FitsAnotherCameraAndAnotherWind) {
    Played first(file_of(hanging_note, {"air.wind.2=1"}));
    Played second(file_of(hanging_note, {"camera.fieldOfView=50", "sheets.0.content.text=Hi"}));
    second.restore(first.until(0.1).save());
    EXPECT_EQ(second.hash(), first.hash());
    EXPECT_EQ(second.world().time(), first.world().time());
    EXPECT_EQ(second.scene().camera.field_of_view, 50);
}

TEST(Checkpoint, ThatIsDamagedOrForeignChangesNothing) {
    const SceneFile file = file_of(hanging_note, {"air.wind.2=1"});
    Played show(file);
    const Bytes good = show.until(0.05).save();
    show.until(0.1);
    const auto refusal = [&](const Bytes& bytes) {
        return message_of<InputError>([&] { show.restore(bytes); });
    };
    EXPECT_TRUE(mentions(refusal({}), {"not a Tatter checkpoint"}));
    EXPECT_TRUE(mentions(refusal(Bytes(100, std::byte{'x'})), {"not a Tatter checkpoint"}));
    for (const std::size_t size : {std::size_t{5}, record_head, good.size() - 1})
        EXPECT_TRUE(mentions(refusal({good.begin(), good.begin() + size}), {"cut short"}));
    Bytes newer = good;
    newer[8] = std::byte{9};
    EXPECT_TRUE(mentions(refusal(newer), {"version 9"}));
    Dice dice(1);
    for (int k = 0; k < 50; ++k) {
        Bytes flipped = good;
        flipped[static_cast<std::size_t>(dice.between(20, good.size()))] ^= std::byte{1} << (k % 8);
        EXPECT_TRUE(mentions(refusal(flipped), {"damaged"}));
    }
    EXPECT_TRUE(mentions(refusal(Played(file_of(hanging_note, {"sheets.0.material=kraft"})).save()),
                         {"another scene", "sheets.0.material"}));
    EXPECT_TRUE(mentions(refusal(Played(preset("letter-fold")).save()), {"another scene"}));

    // Sound to look at, but it runs out when most of the world has been loaded.
    ShowState state = Played(file).state(Archive::Depth::whole);
    state.world.resize(state.world.size() - 8);
    Archive archive;
    keep_packed(archive, state);
    EXPECT_TRUE(mentions(refusal(seal(checkpoint_kind, archive.take())), {"does not fit"}));

    EXPECT_EQ(show.until(0.15).hash(), Played(file).until(0.15).hash());
}

// With the right checksum, and the first `from` in its world made `to`.
template <class Number>
Bytes forged(Played& show, Number from, Number to) {
    ShowState state = show.state(Archive::Depth::whole);
    const auto found = std::ranges::search(state.world, std::as_bytes(std::span(&from, 1)));
    EXPECT_FALSE(found.empty());
    std::copy_n(std::as_bytes(std::span(&to, 1)).begin(), found.size(), found.begin());
    Archive archive;
    keep_packed(archive, state);
    return seal(checkpoint_kind, archive.take());
}

TEST(Checkpoint, WithTheRightChecksumIsStillChecked) {
    const auto expect_refusal = [](Played& show, const Bytes& bytes) {
        const std::uint64_t before = show.hash();
        EXPECT_TRUE(mentions(message_of<InputError>([&] { show.restore(bytes); }), {"not fit"}));
        EXPECT_EQ(show.hash(), before);
    };
    Played paper(file_of(hanging_note, {R"(sheets.0.cuts=[{"from": [0, -1], "to": [0.004, 0]}])"}));
    paper.until(0.05);
    expect_refusal(paper, forged(paper, paper.world().sheet(0).positions()[9].y, NAN));
    expect_refusal(paper, forged(paper, 1.0 / 120, -1.0));
    const tear::Tip tip =
        dynamic_cast<Paper&>(paper.world().sheet(0).substance()).cracks().tips().at(0);
    struct Aim {
        double heading;
        int cell;
        int crack;
    };
    const auto aim = [&](int cell, int crack) { return Aim{tip.heading.y, cell, crack}; };
    expect_refusal(paper, forged(paper, aim(tip.cell, tip.crack), aim(1 << 20, tip.crack)));
    expect_refusal(paper, forged(paper, aim(tip.cell, tip.crack), aim(tip.cell, 5)));

    Played roll(file_of(short_roll));
    const strip::Strip& strip = dynamic_cast<RolledPaper&>(roll.world().actor(0)).strip();
    expect_refusal(roll, forged(roll, strip.nodes()[2].along, 1e9));
    expect_refusal(roll, forged(roll, strip.roll().paid(), -1.0));

    // A few bytes that would unpack to four gigabytes.
    Archive archive;
    Archive::Depth depth = Archive::Depth::whole;
    std::array<std::uint32_t, 3> one_run = {1, 0xfffffff0, 0};
    archive.keep(depth, one_run);
    expect_refusal(paper, seal(checkpoint_kind, archive.take()));
}

TEST(Checkpoint, HoldsNoFlagButTrueOrFalseAndNoWildNumber) {
    const auto loads = [](auto saved, auto loaded) {
        Archive out;
        out.keep(saved);
        const Bytes bytes = out.take();
        return message_of<Archive::Misfit>([&] { Archive(bytes).keep(loaded); }).starts_with('(');
    };
    EXPECT_TRUE(loads(std::uint8_t{1}, false));
    EXPECT_FALSE(loads(std::uint8_t{2}, false));
    EXPECT_TRUE(loads(std::optional(2.0), std::optional<double>()));
    EXPECT_FALSE(loads(std::optional(1e300), std::optional<double>()));
    EXPECT_FALSE(loads(std::array<std::uint8_t, 2>{0, 2}, std::optional<char>()));
    EXPECT_FALSE(loads(std::vector{Vec3d{0, NAN, 0}}, std::vector<Vec3d>()));
}

}  // namespace
}  // namespace tatter::test
