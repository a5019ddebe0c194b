// The keys of the layouts.
#include "scene/custom_keys.hpp"
#include "scene/field_keys.hpp"
#include "scene/layout_type.hpp"

namespace tatter::schema {
namespace {

using namespace layout;

constexpr Range share = {0, 1};
constexpr Range gap = {0, 20};
constexpr Range reach = {0, 1000};
constexpr Range across = {1, 1000};

Key seed_key(int& seed) {
    return number("seed", &seed, "", {0, 1e9}, "Chooses another arrangement.");
}

Key lift_key(double& lift) {
    return number("lift", &lift, "units", {0, 1}, "The least gap from one sheet to the next.");
}

Key automatic(const char* name, std::optional<double>& field, Range range, const char* help) {
    return or_word(optional_number(name, field, "units", range, help), "auto");
}

Key automatic(const char* name, std::optional<int>& field, const char* help) {
    const auto key = [&](int& count) { return number(name, &count, "", across, help); };
    return or_word(optional(field, key), "auto");
}

Keys ring_keys(Ring& ring) {
    return {
        automatic("radius", ring.radius, reach, "Auto is 2.6, or as much more as the sheets need."),
        number("tiltDeg", &ring.tilt, "degrees", {-90, 90}, "Tips every sheet about the x axis."),
        automatic("tiers", ring.tiers,
                  "Rings, one above another. Auto is one, unless the radius is auto and there are "
                  "more than about 25 sheets."),
    };
}

Keys fan_keys(Fan& fan) {
    return {
        number("sweep", &fan.sweep, "degrees", {0, 360}, "From the first sheet to the last."),
        number("hinge", &fan.hinge, "", {0, 20},
               "Half heights from a sheet's centre to the pivot."),
        lift_key(fan.lift),
        number("bow", &fan.bow, "", share, "How much flatter the middle is than the ends."),
    };
}

Keys spread_keys(Spread& spread) {
    return {
        number("slip", &spread.slip, "units", gap, "From one sheet to the next."),
        number("angle", &spread.angle, "degrees", {-180, 180}, "The direction of the slide."),
        lift_key(spread.lift),
        number("bow", &spread.bow, "", share, "How much flatter the lowest is than the top."),
        number("drift", &spread.drift, "", share, "How far the slide curves."),
    };
}

Keys pile_keys(Pile& pile) {
    return {
        number("scatter", &pile.scatter, "units", gap, "How far a sheet may lie from the middle."),
        number("turn", &pile.turn, "degrees", {0, 180}, "How far it may be turned each way."),
        lift_key(pile.lift),
        number("press", &pile.press, "", share, "How much flatter the lowest is than the top."),
        seed_key(pile.seed),
    };
}

Keys wall_keys(Wall& wall) {
    return {
        number("gapX", &wall.gap_x, "units", gap, "Between columns."),
        number("gapY", &wall.gap_y, "units", gap, "Between rows."),
        number("jitterAmt", &wall.jitter, "", share, "How unevenly the sheets hang."),
        number("sag", &wall.sag, "", share, "Their mean bias."),
        automatic("columns", wall.columns, "Auto fills a wide picture."),
    };
}

Keys spill_keys(Spill& spill) {
    return {
        number("spreadX", &spill.spread_x, "units", reach,
               "Reach to each side. All three grow with more than 16 sheets."),
        number("spreadY", &spill.spread_y, "units", reach, "Reach up and down."),
        number("depth", &spill.depth, "units", reach, "Reach to the front and the back."),
        number("tumble", &spill.tumble, "", share, "How far the sheets turn."),
        number("vary", &spill.vary, "", share, "How much their biases differ."),
        seed_key(spill.seed),
    };
}

Keys sweep_keys(Sweep& sweep) {
    return {
        number("columns", &sweep.columns, "", across, "Sheets in a row."),
        number("gap", &sweep.gap, "units", gap, "Between sheets."),
        number("from", &sweep.from, "", share, "The first sheet's bias."),
        number("to", &sweep.to, "", share, "The last sheet's."),
    };
}

Keys book_keys(Book& book) {
    return {
        number("spread", &book.spread, "degrees", {0, 90}, "How far each side's pages stand up."),
        number("split", &book.split, "", share, "The share of pages that have been turned."),
        lift_key(book.lift),
        number("gutter", &book.gutter, "", share, "The bias of a page that lies flat."),
    };
}

Keys accordion_keys(Accordion& accordion) {
    return {
        number("angle", &accordion.angle, "degrees", {0, 89}, "How far each panel is turned."),
        number("slack", &accordion.slack, "", share, "The panels' bias."),
    };
}

Keys rack_keys(Rack& rack) {
    return {
        number("spacing", &rack.spacing, "", {0, 10}, "Widths from one sheet to the next."),
        number("lean", &rack.lean, "degrees", {-80, 80}, "How far they lean back."),
        number("vary", &rack.vary, "", share, "How much their leans and biases differ."),
        number("sway", &rack.sway, "", share, "How far they turn from side to side."),
        seed_key(rack.seed),
    };
}

Keys stamp_keys(Sheet& sheet) {
    constexpr Range side = {0, 20, true};
    return {
        number("rows", &sheet.rows, "", across, "More are added if there are more sheets."),
        number("columns", &sheet.columns, "", across, "Stamps in a row."),
        number("gutter", &sheet.gutter, "units", gap, "Between cells."),
        automatic("cellWidth", sheet.cell_width, side, "Auto is the paper's."),
        automatic("cellHeight", sheet.cell_height, side, "Auto is the paper's."),
        flag("backing", sheet.backing, "A sheet of release paper lies behind them."),
        number("backingMargin", &sheet.backing_margin, "units", gap, "How far it shows all round."),
    };
}

}  // namespace

Keys colonnade_keys(Colonnade& hall) {
    constexpr std::size_t most_points = 1000;
    const auto point = [](Pair& at) { return number("", at, "units", {-1e4, 1e4}, ""); };
    return {
        group("path",
              {list("points", values(hall.points, point), 2, most_points,
                    "x and z of the points that it passes through."),
               flag("closed", hall.closed, "It returns to its start.")},
              "A smooth curve over the ground."),
        number("aisle", &hall.aisle, "units", reach, "Clear between the ranks."),
        number("breathe", &hall.breathe, "", share, "How much the aisle widens in places."),
        number("face", &hall.face, "degrees", {-180, 180},
               "0 faces the path, and 90 those who come along it."),
        number("twist", &hall.twist, "degrees", {0, 180}, "The range of each sheet's own turn."),
        number("margin", &hall.margin, "", {0, 0.45},
               "The share of an open path left at each end."),
        number("rise", &hall.rise, "", share, "How much the sheets' sizes differ."),
        number("hover", &hall.hover, "units", {-100, 100}, "From the ground to their feet."),
        number("drape", &hall.drape, "", share, "How much their biases differ."),
        seed_key(hall.seed),
    };
}

Key layout_key(Layout& layout, const Extensions* extensions) {
    std::vector<Kind> kinds = {
        kind<Ring>("ring", layout, ring_keys, "A carousel, facing out."),
        kind<Fan>("fan", layout, fan_keys, "A hand of cards."),
        kind<Spread>("spread", layout, spread_keys, "A stack slid across a table."),
        kind<Pile>("pile", layout, pile_keys, "A heap on a table."),
        kind<Wall>("wall", layout, wall_keys, "An uneven grid."),
        kind<Spill>("spill", layout, spill_keys, "Sheets in mid-air."),
        kind<Sweep>("sweep", layout, sweep_keys, "A grid across which the bias grows."),
        kind<Book>("book", layout, book_keys, "Pages on a spine, open on a table."),
        kind<Accordion>("accordion", layout, accordion_keys, "A standing zigzag."),
        kind<Rack>("rack", layout, rack_keys, "A leaning row."),
        kind<Colonnade>("colonnade", layout, colonnade_keys, "Two ranks beside a path."),
        kind<Sheet>("sheet", layout, stamp_keys, "Stamps on a backing."),
    };
    if (extensions != nullptr) {
        for (const auto& type : extensions->layouts) {
            const auto spare = std::make_shared<CustomStandIn<Custom, Layout>>(layout, type.get());
            kinds.push_back({group(type->name.c_str(), spare->keys(), type->help.c_str()), spare});
        }
    }
    const Key no_other_words = choice("", [] { return std::string(); }, {}, {}, "");
    return or_words(typed("layout", std::move(kinds), {},
                          "Where the sheets are. A bare name stands for its defaults."),
                    no_other_words);
}

}  // namespace tatter::schema
