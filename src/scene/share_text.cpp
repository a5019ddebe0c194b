#include "scene/share_text.hpp"

#include <algorithm>

namespace tatter {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t most_stacked = 12;  // letters, for Lettering::automatic
constexpr double content_edge = 1024;     // pixels of a TextContent along the sheet's long side

struct Letter {
    std::string_view bytes;  // with any accents that follow it
    char32_t code = 0;

    bool blank() const { return code < 128 && blanks.find(bytes[0]) != std::string_view::npos; }
    // Chinese and Japanese, which put no spaces between words.
    bool ideographic() const { return code >= 0x3040 && code < 0xa000; }
    // Latin, Greek, Cyrillic, punctuation and the square scripts: none joins its letters.
    bool stands_alone() const {
        return code < 0x590 || (code >= 0x2010 && code < 0x2060) ||
               (code >= 0x3000 && code < 0xd7a4) || (code >= 0xff01 && code < 0xff61);
    }
    // In ems: no less than in a wide serif face.
    double width() const {
        const auto among = [&](std::string_view set) {
            return set.find(bytes[0]) != std::string_view::npos;
        };
        if (code >= 128 || among("MWmw@%&")) return code < 0x590 ? 1.05 : 1.25;
        if (among(" iljtfr.,;:!'")) return 0.48;
        return code >= 'A' && code <= 'Z' ? 0.88 : 0.66;
    }
};

std::vector<Letter> letters_of(std::string_view text) {
    std::vector<Letter> letters;
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at]);
        const std::size_t size = lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
        const std::string_view bytes = text.substr(at, size);
        char32_t code = size == 1 ? lead : lead & (0xffU >> (size + 1));
        for (const char byte : bytes.substr(1)) code = (code << 6) | (byte & 0x3f);
        const bool accent = (code >= 0x300 && code < 0x370) || code == 0x3099 || code == 0x309a;
        if (accent && !letters.empty()) {
            const std::size_t before = letters.back().bytes.size();
            letters.back().bytes = text.substr(at - before, before + bytes.size());
        } else {
            letters.push_back({bytes, code});
        }
        at += bytes.size();
    }
    return letters;
}

// Bytes of a text, and how wide they are set.
struct Piece {
    std::size_t from = 0;
    std::size_t to = 0;
    double width = 0;  // ems
};

std::vector<Piece> words_of(std::string_view text) {
    std::vector<Piece> words;
    bool open = false;
    std::size_t at = 0;
    for (const Letter& letter : letters_of(text)) {
        if (!letter.blank()) {
            if (!open || letter.ideographic()) words.push_back({at, at, 0});
            words.back().to = at + letter.bytes.size();
            words.back().width += letter.width();
        }
        open = !letter.blank();
        at += letter.bytes.size();
    }
    return words;
}

std::vector<std::string> lines_of(std::string_view text, const std::vector<Piece>& words) {
    std::vector<std::string> lines;
    std::size_t end = 0;
    for (const Piece& word : words) {
        if (lines.empty() || text.substr(end, word.from - end).find('\n') != std::string::npos) {
            lines.emplace_back();
            end = word.from;
        }
        lines.back() += text.substr(end, word.to - end);
        end = word.to;
    }
    return lines;
}

// Each ends at the word that brings it nearest its share, and has at least one.
std::vector<std::string> even_runs(std::string_view text, const std::vector<Piece>& words,
                                   std::size_t count) {
    double left = 0;
    for (const Piece& word : words) left += word.width;
    std::vector<std::string> runs;
    for (std::size_t next = 0; next < words.size();) {
        const std::size_t later = count - runs.size() - 1;
        const double rest = left * static_cast<double>(later) / static_cast<double>(later + 1);
        const std::size_t from = words[next].from;
        left -= words[next++].width;
        while (next + later < words.size() && left - (words[next].width / 2) > rest)
            left -= words[next++].width;
        std::string& run = runs.emplace_back(text.substr(from, words[next - 1].to - from));
        std::ranges::replace_if(run, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    }
    return runs;
}

std::string stacked(const std::vector<Letter>& letters) {
    std::string column;
    for (const Letter& letter : letters) {
        if (!column.empty()) column += '\n';
        if (!letter.blank()) column += letter.bytes;
    }
    return column;
}

// The lines that words take when each line holds `room` ems.
double lines_needed(const std::vector<Piece>& words, double stretch, double room) {
    constexpr double space = 0.4;
    double lines = 0;
    double used = room;
    for (const Piece& word : words) {
        used += (space + word.width) * stretch;
        if (used <= room) continue;
        used = word.width * stretch;
        lines += std::ceil(used / room);
    }
    return lines;
}

}  // namespace

std::vector<std::string> share_text(std::string_view text, int count) {
    const auto banners = static_cast<std::size_t>(count);
    const std::vector<Piece> words = words_of(text);
    std::vector<std::string> runs = lines_of(text, words);
    if (runs.size() < 2 || runs.size() > banners)
        runs = even_runs(text, words, min(banners, words.size()));
    if (runs.empty()) runs.emplace_back();
    const std::size_t distinct = runs.size();
    runs.resize(banners);
    for (std::size_t i = distinct; i < banners; ++i) runs[i] = runs[i - distinct];
    return runs;
}

TextContent banner_text(const std::string& run, TextContent style, Lettering lettering,
                        const Pair& size) {
    const double pixel = max(size[0], size[1]) / content_edge;
    const double margins = 2 * style.padding * min(size[0], size[1]);
    const Pair room = {(size[0] - margins) / pixel, (size[1] - margins) / pixel};
    const std::vector<Letter> letters = letters_of(run);
    const bool stacks = lettering != Lettering::words &&
                        (lettering == Lettering::letters || letters.size() <= most_stacked) &&
                        std::ranges::all_of(letters, &Letter::stands_alone);
    style.text = stacks ? stacked(letters) : run;
    if (stacks) {
        const double height = (static_cast<double>(letters.size()) * style.line_height) + 1;
        style.size = min(room[0] / (1.3 + positive_part(style.tracking)), room[1] / height);
        return style;
    }

    // Bold faces are wider, and tracking adds to letters of about half an em.
    const double stretch = (style.weight > 500 ? 1.12 : 1) + (2 * positive_part(style.tracking));
    const std::vector<Piece> words = words_of(run);
    constexpr double longest_whole_word = 14;  // ems; one that is longer is broken
    double widest = 2;
    for (const Piece& word : words) widest = max(widest, min(word.width, longest_whole_word));
    style.size = room[0] / (widest * stretch * 1.001);
    while (style.size *
               (lines_needed(words, stretch, room[0] / style.size) * style.line_height + 1) >
           room[1]) {
        style.size *= 0.95;
    }
    // A tall banner has room for a line to each word, and for air between them.
    constexpr double airy = 1.6;
    if (style.size * ((static_cast<double>(words.size()) * airy) + 1) < room[1] &&
        widest < longest_whole_word) {
        style.text.clear();
        for (const Piece& word : words)
            style.text += (word.from > 0 ? "\n" : "") + run.substr(word.from, word.to - word.from);
        style.line_height = airy;
    }
    return style;
}

}  // namespace tatter
