#include "paint/page.hpp"
#include "paint/wrap.hpp"

namespace tatter::paint {

bool paint_text(const Page& page, const TextContent& text, const Color& ink) {
    const TextStyle style{text.font, text.size * page.scale(), text.weight, text.tracking};
    const double margin = text.padding * page.short_edge();
    const double step = text.line_height * style.size;
    const double room = page.canvas.height() - (2 * margin);
    const auto most = 1 + static_cast<std::size_t>(positive_part(room - style.size) / step);

    const std::vector<Line> lines =
        wrap(page.toolkit, text.text, style, page.canvas.width() - (2 * margin), most + 1);
    const std::size_t shown = min(lines.size(), most);
    const double first = text.valign == VerticalAlign::center
                             ? (page.canvas.height() - ((shown - 1.0) * step)) / 2
                             : margin + (style.size / 2);
    for (std::size_t i = 0; i < shown; ++i) {
        page.write(lines[i], style, ink, text.align, margin, first + (i * step));
    }
    return shown == lines.size();
}

}  // namespace tatter::paint
