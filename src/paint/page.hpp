// What the layouts of text, cards and receipts draw on, and the layouts.
#pragma once

#include "paint/canvas.hpp"
#include "paint/toolkit.hpp"
#include "scene/content.hpp"

namespace tatter::paint {

struct Page {
    Canvas& canvas;
    Toolkit& toolkit;

    // Pixels of the canvas in one pixel of the format, which has 1024 along the long edge.
    double scale() const { return max(canvas.width(), canvas.height()) / 1024.0; }
    double short_edge() const { return min(canvas.width(), canvas.height()); }

    // The baseline that centres capitals on `middle`.
    double baseline(const TextStyle& style, double middle) const {
        return middle + (toolkit.cap_height(style) / 2);
    }

    // Between the margins, with its capitals centred on the height `middle`.
    void write(const Line& line, const TextStyle& style, const Color& color, Align align,
               double margin, double middle) const {
        const double spare = canvas.width() - (2 * margin) - toolkit.measure(line, style);
        const double left = margin + (align == Align::left     ? 0
                                      : align == Align::center ? spare / 2
                                                               : spare);
        canvas.fill(toolkit.draw(line, style, left, baseline(style, middle), canvas.width(),
                                 canvas.height()),
                    color);
    }
};

// Each is false if something did not fit and was left out.
bool paint_text(const Page& page, const TextContent& text, const Color& ink);
bool paint_card(const Page& page, const CardContent& card, const Color& ink);
bool paint_receipt(const Page& page, const ReceiptContent& receipt, const Color& ink);

}  // namespace tatter::paint
