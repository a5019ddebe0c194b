#include "paint/wrap.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <string>

namespace tatter::paint {
namespace {

constexpr std::string_view soft_hyphen = "\u00ad";

// With "\n" for each kind of line end that Unicode has, and no other control character but the tab.
std::string with_plain_line_ends(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        std::size_t line_end = 0;
        for (const std::string_view end :
             {"\r\n", "\n", "\r", "\v", "\f", "\xc2\x85", "\u2028", "\u2029"}) {
            line_end = std::max(line_end, text.starts_with(end) ? end.size() : 0);
        }
        const auto byte = static_cast<unsigned char>(text.front());
        if (line_end > 0) {
            plain += '\n';
        } else if (byte == '\t' || (byte >= ' ' && byte != 0x7f)) {
            plain += text.front();
        }
        text.remove_prefix(std::max<std::size_t>(line_end, 1));
    }
    plain.erase(plain.find_last_not_of(" \t\n") + 1);
    return plain;
}

class Paragraph {
public:
    Paragraph(Toolkit& toolkit, const Line& whole, const TextStyle& style, double width)
        : toolkit_(toolkit),
          whole_(whole),
          style_(style),
          width_(width),
          characters_(toolkit.boundaries(whole.text, Boundary::character)),
          words_(toolkit.boundaries(whole.text, Boundary::line)) {}

    bool ended() const { return start_ == whole_.text.size(); }

    Line next_line() {
        const std::size_t reach = last_fitting_character();
        std::size_t end = reach;
        for (auto word = std::make_reverse_iterator(std::ranges::upper_bound(words_, reach));
             word != words_.rend() && *word > start_; ++word) {
            if (fits(line_to(*word, true))) {
                end = *word;
                break;
            }
        }
        Line line = line_to(end, true);
        start_ = end;
        return line;
    }

private:
    // Spaces at the end hang beyond the margin.
    Line line_to(std::size_t end, bool breaking) const {
        std::string text = whole_.text.substr(start_, end - start_);
        if (breaking && end < whole_.text.size() && text.ends_with(soft_hyphen)) {
            text += '-';
        }
        text.erase(text.find_last_not_of(" \t") + 1);
        return {text, whole_.writing};
    }

    bool fits(const Line& line) const { return toolkit_.measure(line, style_) <= width_; }

    // At least one. Doubling first keeps the cost to the length of the line, not of the paragraph.
    std::size_t last_fitting_character() const {
        const std::span<const std::size_t> ends(std::ranges::upper_bound(characters_, start_),
                                                characters_.end());
        const auto fits_to = [&](std::size_t end) { return fits(line_to(end, false)); };
        std::size_t known = 0;
        std::size_t tried = std::min<std::size_t>(32, ends.size() - 1);
        while (tried > known && fits_to(ends[tried])) {
            known = tried;
            tried = std::min(2 * tried, ends.size() - 1);
        }
        if (tried == known) {
            return ends[known];
        }
        return *(std::partition_point(ends.begin() + known + 1, ends.begin() + tried, fits_to) - 1);
    }

    Toolkit& toolkit_;
    const Line& whole_;
    const TextStyle& style_;
    double width_;
    std::vector<std::size_t> characters_;
    std::vector<std::size_t> words_;
    std::size_t start_ = 0;
};

}  // namespace

std::vector<Line> wrap(Toolkit& toolkit, std::string_view text, const TextStyle& style,
                       double width, std::size_t most) {
    const std::string plain = with_plain_line_ends(text);
    const std::string language = toolkit.writing_of(plain).language;
    std::vector<Line> lines;
    for (std::size_t start = 0; start < plain.size() && lines.size() < most;) {
        const std::size_t end = std::min(plain.find('\n', start), plain.size());
        Line whole{plain.substr(start, end - start), {}};
        whole.writing = {toolkit.writing_of(whole.text).right_to_left, language};
        start = end + 1;
        if (whole.text.empty()) {
            lines.push_back(whole);
            continue;
        }
        for (Paragraph paragraph(toolkit, whole, style, width);
             !paragraph.ended() && lines.size() < most;) {
            lines.push_back(paragraph.next_line());
        }
    }
    return lines;
}

}  // namespace tatter::paint
