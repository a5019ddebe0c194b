#include "paint/caption.hpp"

#include <cmath>

#include "paint/canvas.hpp"
#include "paint/wrap.hpp"

namespace tatter::paint {
namespace {

// Logical pixels.
constexpr double usual_size = 14;
constexpr double least_size = 9;
// In ems.
constexpr double leading = 1.45;
constexpr double margin = 0.8;
constexpr double padding = 0.8;
constexpr double gutter = 1.2;
constexpr double corner = 0.5;

constexpr std::size_t most_lines = 100;
constexpr double panel_opacity = 0.9;
constexpr Color panel_color = {0.07f, 0.075f, 0.09f};
constexpr Color text_color = {0.94f, 0.94f, 0.92f};
constexpr Color heading_color = {1, 0.8f, 0.45f};

struct Piece {
    Line line;
    double left = 0;
    int row = 0;
    bool heading = false;
};

struct Panel {
    TextStyle style;
    std::vector<Piece> pieces;
    double width = 0;  // of the text
    int rows = 0;

    double outer(double inner) const { return inner + ((margin + (2 * padding)) * style.size); }
    double height() const { return rows * leading * style.size; }
};

Panel lay_out(Toolkit& toolkit, std::string_view text, double size, double picture_width) {
    Panel panel = {{"sans-serif", size}, {}};
    std::vector<std::pair<Line, std::string_view>> rows;
    double indent = 0;
    for (std::size_t from = 0; from < text.size();) {
        const std::string_view row = text.substr(from, text.find('\n', from) - from);
        from += row.size() + 1;
        const std::size_t tab = row.find('\t');
        const bool headed = tab != std::string_view::npos;
        const Line heading = {std::string(row.substr(0, headed ? tab : 0)), {}};
        rows.emplace_back(heading, row.substr(headed ? tab + 1 : 0));
        if (headed) indent = max(indent, toolkit.measure(heading, panel.style) + (gutter * size));
    }
    const double room = picture_width - panel.outer(margin * size);
    for (const auto& [heading, body] : rows) {
        const double left = heading.text.empty() ? 0 : indent;
        if (left > 0) panel.pieces.push_back({heading, 0, panel.rows, true});
        const auto lines = wrap(toolkit, body, panel.style, max(room - left, 4 * size), most_lines);
        for (const Line& line : lines) {
            panel.pieces.push_back({line, left, panel.rows++});
            panel.width = max(panel.width, left + toolkit.measure(line, panel.style));
        }
        if (lines.empty()) ++panel.rows;
    }
    return panel;
}

// Turns the share that ink covers into the opacity of a rounded panel with ink on it.
void cut_panel(Bitmap& bitmap, double size) {
    const double radius = corner * size;
    const double start = std::round(margin * size);
    const auto past = [&](int pixel, int end) {
        return max(max(start + radius - (pixel + 0.5), pixel + 0.5 - (end - radius)), 0.0);
    };
    for (std::size_t at = 3; at < bitmap.pixels.size(); at += 4) {
        const auto index = static_cast<int>(at / 4);
        const double outside = std::hypot(past(index % bitmap.width, bitmap.width),
                                          past(index / bitmap.width, bitmap.height));
        const double opacity = std::lerp(255 * panel_opacity, 255.0, bitmap.pixels[at] / 255.0);
        bitmap.pixels[at] =
            nearest_byte(static_cast<float>(opacity * clamp(radius + 0.5 - outside, 0.0, 1.0)));
    }
}

}  // namespace

Bitmap paint_caption(Toolkit& toolkit, std::string_view text, int width, int height, double ratio) {
    const double scale = clamp(ratio, 0.5, 8.0);
    Panel panel = lay_out(toolkit, text, usual_size * scale, width);
    while (panel.outer(panel.height()) > height && panel.style.size > (least_size + 0.5) * scale)
        panel = lay_out(toolkit, text, panel.style.size - scale, width);

    const double size = panel.style.size;
    const auto side = [&](double inner, int most) {
        return min(static_cast<int>(std::ceil(panel.outer(inner))), most);
    };
    Canvas canvas(side(panel.width, width), side(panel.height(), height), panel_color);
    const double start = (margin + padding) * size;
    const double drop = ((leading * size) + toolkit.cap_height(panel.style)) / 2;
    for (const Piece& piece : panel.pieces) {
        const double baseline = std::round(start + drop + (piece.row * leading * size));
        canvas.fill(toolkit.draw(piece.line, panel.style, start + piece.left, baseline,
                                 canvas.width(), canvas.height()),
                    piece.heading ? heading_color : text_color);
    }
    Bitmap bitmap = std::move(canvas).finish();
    cut_panel(bitmap, size);
    return bitmap;
}

}  // namespace tatter::paint
