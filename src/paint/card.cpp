#include "paint/page.hpp"
#include "paint/wrap.hpp"

namespace tatter::paint {
namespace {

constexpr double line_step = 1.35;  // em

// The title, the body or the note.
struct Part {
    TextStyle style;
    std::vector<Line> lines;

    double step() const { return line_step * style.size; }
    double height() const { return lines.size() * step(); }
};

Color faded(Color ink, float strength) {
    ink.alpha *= strength;
    return ink;
}

}  // namespace

bool paint_card(const Page& page, const CardContent& card, const Color& ink) {
    const double size = card.size * page.scale();
    const double margin = card.padding * page.short_edge();
    const double right = page.canvas.width() - margin;
    const double hairline = max(page.scale(), 0.02 * size);

    // The body is set last, so it is what gives way on a full card.
    double spare = page.canvas.height() - (2 * margin);
    bool whole = true;
    const auto set = [&](std::string_view text, const TextStyle& style, double gap) {
        Part part{style, {}};
        const auto most = static_cast<std::size_t>(max(1.0, (spare - gap) / part.step()));
        part.lines = wrap(page.toolkit, text, style, right - margin, most + 1);
        whole = whole && part.lines.size() <= most;
        part.lines.resize(min(part.lines.size(), most));
        spare -= part.lines.empty() ? 0 : part.height() + gap;
        return part;
    };
    const double title_gap = (card.rule ? 0.9 : 0.35) * size;
    const double note_gap = 0.55 * size;
    const Part title =
        set(page.toolkit.capitals(card.title), {card.font, 0.52 * size, 500, 0.16}, title_gap);
    const Part note = set(card.note, {card.font, 0.46 * size, 400, 0.02}, note_gap);
    const Part body = set(card.body, {card.font, size, 400, 0}, 0);

    double y = margin + (positive_part(spare) / 2);
    const auto rule = [&](double at, float strength) {
        page.canvas.fill(margin, at, right, at + hairline, faded(ink, strength));
    };
    const auto write = [&](const Part& part, float strength, bool ruled) {
        for (const Line& line : part.lines) {
            const double middle = y + (part.step() / 2);
            if (ruled) {
                rule(page.baseline(part.style, middle) + (0.1 * size), 0.2f);
            }
            page.write(line, part.style, faded(ink, strength), card.align, margin, middle);
            y += part.step();
        }
    };
    write(title, 0.85f, false);
    if (!title.lines.empty()) {
        if (card.rule) {
            rule(y + (0.35 * size), 0.45f);
        }
        y += title_gap;
    }
    write(body, 1, card.ruled);
    y += note_gap;
    write(note, 0.72f, false);
    return whole;
}

}  // namespace tatter::paint
