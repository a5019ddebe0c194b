#include <functional>

#include "paint/bill.hpp"
#include "paint/code128.hpp"
#include "paint/page.hpp"
#include "paint/wrap.hpp"

namespace tatter::paint {
namespace {

constexpr double widest_column = 18;  // em: 30 characters
constexpr double line_step = 1.36;    // em
constexpr double end_margin = 1.3;    // em
constexpr double smallest_size = 13;  // pixels: the barcode's modules are then two wide
constexpr double shrinkage = 0.95;
constexpr std::size_t most_lines = 12;  // of one name, address or footer

// The receipt set at one size, as a stack of rows that are drawn only if that size is chosen.
class Slip {
public:
    Slip(const Page& page, const ReceiptContent& receipt, const Bill& bill, const Color& ink,
         double size)
        : page_(page),
          ink_(ink),
          plain_{"monospace", size, 450, -0.02},
          column_(min(0.86 * page.canvas.width(), widest_column * size)),
          margin_((page.canvas.width() - column_) / 2) {
        add_head(receipt);
        const std::size_t head = rows_.size();
        add_foot(receipt, bill);
        const std::vector<Row> foot(rows_.begin() + head, rows_.end());
        rows_.resize(head);
        add_items(receipt, bill);
        rows_.insert(rows_.end(), foot.begin(), foot.end());
    }
    Slip(const Slip&) = delete;
    Slip& operator=(const Slip&) = delete;

    bool fits() const { return all_items_ && height_ <= room(); }
    bool all_words() const { return all_words_; }

    // From the top, which is the end that leaves the roll first.
    void draw() const {
        double top = end_margin * plain_.size;
        for (const Row& row : rows_) {
            row.draw(top + (row.height / 2));
            top += row.height;
        }
    }

private:
    struct Row {
        double height = 0;
        std::function<void(double middle)> draw;
    };

    double room() const { return page_.canvas.height() - (2 * end_margin * plain_.size); }

    TextStyle sized(double share, double weight, double tracking = -0.02) const {
        return {plain_.font, share * plain_.size, weight, tracking};
    }

    void add(double height, std::function<void(double)> draw) {
        rows_.push_back({height, std::move(draw)});
        height_ += height;
    }

    void add_space(double ems) {
        add(ems * plain_.size, [](double) {});
    }

    std::vector<Line> lines_of(std::string_view text, const TextStyle& style, double width) {
        std::vector<Line> lines =
            wrap(page_.toolkit, page_.toolkit.capitals(text), style, width, most_lines + 1);
        all_words_ = all_words_ && lines.size() <= most_lines;
        lines.resize(min(lines.size(), most_lines));
        return lines;
    }

    void add_line(const Line& line, const TextStyle& style, Align align,
                  const std::string& amount = "") {
        add(line_step * style.size, [=, this](double middle) {
            page_.write(line, style, ink_, align, margin_, middle);
            page_.write({amount, {}}, style, ink_, Align::right, margin_, middle);
        });
    }

    void add_centred(std::string_view text, const TextStyle& style) {
        for (const Line& line : lines_of(text, style, column_)) {
            add_line(line, style, Align::center);
        }
    }

    // The amount stands beside the name's last line, or below if it leaves the name no room.
    void add_entry(std::string_view name, const std::string& amount, const TextStyle& style) {
        const double beside = column_ - page_.toolkit.measure({" " + amount, {}}, style);
        const bool below = beside < 0.3 * column_;
        std::vector<Line> lines = lines_of(name, style, below ? column_ : beside);
        lines.resize(max<std::size_t>(lines.size(), 1));
        for (const Line& line : lines) {
            add_line(line, style, Align::left, !below && &line == &lines.back() ? amount : "");
        }
        if (below) {
            for (const Line& line : lines_of(amount, style, column_)) {
                add_line(line, style, Align::right);
            }
        }
    }

    void add_dashes() {
        add(0.85 * plain_.size, [this](double middle) {
            const double count = std::ceil(column_ / (0.5 * plain_.size));
            const double period = column_ / (count - 0.4);
            const double half = 0.028 * plain_.size;
            for (int i = 0; i < count; ++i) {
                page_.canvas.fill(margin_ + (i * period), middle - half,
                                  margin_ + ((i + 0.6) * period), middle + half, ink_);
            }
        });
    }

    // Modules are whole pixels wherever there is room, so that equal bars come out equal.
    void add_barcode(const std::string& number) {
        const double height = 2 * plain_.size;
        add(height, [=, this](double middle) {
            const std::vector<bool> modules = code128(number);
            const double widest = min<double>(page_.canvas.width(), 1.1 * column_) / modules.size();
            const double width = widest < 1 ? widest : std::floor(widest);
            double x = std::floor((page_.canvas.width() - (width * modules.size())) / 2);
            for (const bool dark : modules) {
                if (dark) {
                    page_.canvas.fill(x, middle - (height / 2), x + width, middle + (height / 2),
                                      ink_);
                }
                x += width;
            }
        });
        add_space(0.15);
        add_centred(number, sized(0.62, 450, 0.3));
    }

    void add_head(const ReceiptContent& receipt) {
        add_centred(receipt.store, sized(1.35, 750, 0.02));
        add_centred(receipt.address, sized(0.85, 450));
        add_space(0.15);
        add_dashes();
    }

    // As many as leave room for the rest, and then a line that counts the others.
    void add_items(const ReceiptContent& receipt, const Bill& bill) {
        const std::size_t count = receipt.items.size();
        for (std::size_t i = 0; i < count && all_items_; ++i) {
            const std::size_t rows_before = rows_.size();
            add_entry(receipt.items[i].name, bill.prices[i], plain_);
            if (height_ + (i + 1 < count ? line_step * plain_.size : 0) > room()) {
                rows_.resize(rows_before);
                add_line({"+ " + std::to_string(count - i) + " MORE", {}}, plain_, Align::left);
                all_items_ = false;
            }
        }
    }

    void add_foot(const ReceiptContent& receipt, const Bill& bill) {
        if (!receipt.items.empty()) {
            add_dashes();
        }
        add_entry("Subtotal", bill.subtotal, plain_);
        add_entry("Tax " + bill.tax_rate, bill.tax, plain_);
        add_space(0.15);
        add_entry("Total", bill.total, sized(1.2, 750));
        add_dashes();
        add_centred(bill.time, sized(0.85, 450));
        add_space(0.35);
        if (receipt.barcode) {
            add_barcode(bill.number);
            add_space(0.3);
        }
        add_centred(receipt.footer, sized(0.85, 450));
    }

    const Page& page_;
    Color ink_;
    TextStyle plain_;
    double column_;
    double margin_;
    std::vector<Row> rows_;
    double height_ = 0;
    bool all_items_ = true;
    bool all_words_ = true;
};

}  // namespace

bool paint_receipt(const Page& page, const ReceiptContent& receipt, const Color& ink) {
    const Bill bill = make_bill(receipt);
    for (double size = page.canvas.width() / 15.0;; size *= shrinkage) {
        const Slip slip(page, receipt, bill, ink, size);
        if (slip.fits() || size * shrinkage < smallest_size) {
            slip.draw();
            return slip.fits() && slip.all_words();
        }
    }
}

}  // namespace tatter::paint
