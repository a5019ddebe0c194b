#include "paint/type/unicode.hpp"

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace tatter::paint::unicode {
namespace {

void check(UErrorCode status) {
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error(std::string("ICU failed: ") + u_errorName(status));
    }
}

// Bytes that are not UTF-8 become U+FFFD.
icu::UnicodeString utf16(std::string_view text) {
    return icu::UnicodeString::fromUTF8(text);
}

std::u32string code_points(const icu::UnicodeString& text) {
    std::u32string points;
    for (int i = 0; i < text.length(); i = text.moveIndex32(i, 1)) {
        points += static_cast<char32_t>(text.char32At(i));
    }
    return points;
}

UScriptCode script_of(char32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript(character, &status);
    return script == USCRIPT_INHERITED || script == USCRIPT_UNKNOWN ? USCRIPT_COMMON : script;
}

// HarfBuzz makes up any space that a font lacks from the ordinary one.
bool needs_glyph(char32_t character) {
    return u_isUWhiteSpace(character) == 0 &&
           u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0;
}

icu::BreakIterator& breaker(Boundary kind) {
    thread_local std::array<std::unique_ptr<icu::BreakIterator>, 2> breakers;
    std::unique_ptr<icu::BreakIterator>& kept = breakers[static_cast<std::size_t>(kind)];
    if (!kept) {
        UErrorCode status = U_ZERO_ERROR;
        const icu::Locale& root = icu::Locale::getRoot();
        kept.reset(kind == Boundary::line
                       ? icu::BreakIterator::createLineInstance(root, status)
                       : icu::BreakIterator::createCharacterInstance(root, status));
        check(status);
    }
    return *kept;
}

void share_scripts(std::vector<Cluster>& clusters) {
    const auto lettered = std::ranges::find_if(
        clusters, [](const Cluster& one) { return one.script != USCRIPT_COMMON; });
    UScriptCode last = lettered == clusters.end() ? USCRIPT_COMMON : lettered->script;
    for (Cluster& cluster : clusters) {
        last = cluster.script = cluster.script == USCRIPT_COMMON ? last : cluster.script;
    }
}

}  // namespace

std::vector<std::size_t> boundaries(std::string_view text, Boundary kind) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUTextPointer view(utext_openUTF8(nullptr, text.data(), text.size(), &status));
    icu::BreakIterator& breaks = breaker(kind);
    breaks.setText(view.getAlias(), status);
    check(status);
    std::vector<std::size_t> offsets;
    for (int at = breaks.next(); at != icu::BreakIterator::DONE; at = breaks.next()) {
        offsets.push_back(at);
    }
    return offsets;
}

Writing writing_of(std::string_view text) {
    const icu::UnicodeString wide = utf16(text);
    Writing writing{ubidi_getBaseDirection(wide.getBuffer(), wide.length()) == UBIDI_RTL, ""};
    for (const char32_t character : code_points(wide)) {
        const UScriptCode script = script_of(character);
        if (script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA || script == USCRIPT_HANGUL) {
            writing.language = script == USCRIPT_HANGUL ? "ko" : "ja";
            break;
        }
    }
    return writing;
}

std::string capitals(std::string_view text) {
    std::string upper;
    return utf16(text).toUpper(icu::Locale::getRoot()).toUTF8String(upper);
}

std::vector<Cluster> clusters_of(const Line& line) {
    std::vector<Cluster> clusters;
    std::vector<int> wide_starts;
    icu::UnicodeString wide;
    std::size_t start = 0;
    for (const std::size_t end : boundaries(line.text, Boundary::character)) {
        const icu::UnicodeString piece =
            utf16(std::string_view(line.text).substr(start, end - start));
        Cluster cluster{start, end, code_points(piece), script_of(piece.char32At(0)), 0};
        std::erase_if(cluster.visible, [](char32_t character) { return !needs_glyph(character); });
        clusters.push_back(std::move(cluster));
        wide_starts.push_back(wide.length());
        wide += piece;
        start = end;
    }
    share_scripts(clusters);

    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUBiDiPointer bidi(ubidi_open());
    ubidi_setPara(bidi.getAlias(), wide.getBuffer(), wide.length(),
                  line.writing.right_to_left ? 1 : 0, nullptr, &status);
    check(status);
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        clusters[i].level = ubidi_getLevelAt(bidi.getAlias(), wide_starts[i]);
    }
    return clusters;
}

std::vector<int> visual_order(const std::vector<int>& levels) {
    const std::vector<UBiDiLevel> narrow(levels.begin(), levels.end());
    std::vector<int> order(levels.size());
    ubidi_reorderVisual(narrow.data(), static_cast<int>(narrow.size()), order.data());
    return order;
}

std::u32string composed(const std::u32string& characters) {
    if (characters.size() < 2) {
        return characters;
    }
    icu::UnicodeString wide;
    for (const char32_t character : characters) {
        wide.append(static_cast<UChar32>(character));
    }
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* form = icu::Normalizer2::getNFCInstance(status);
    check(status);
    return code_points(form->normalize(wide, status));
}

char32_t sample_of(UScriptCode script) {
    const icu::UnicodeString sample = uscript_getSampleUnicodeString(script);
    return script == USCRIPT_COMMON || sample.isEmpty() != 0 ? 0 : sample.char32At(0);
}

bool joins(UScriptCode script) {
    // The cursive scripts, and those that hang from an unbroken head line.
    constexpr std::array joined = {
        USCRIPT_ARABIC,     USCRIPT_SYRIAC,   USCRIPT_MONGOLIAN,       USCRIPT_NKO,
        USCRIPT_MANDAIC,    USCRIPT_PHAGS_PA, USCRIPT_HANIFI_ROHINGYA, USCRIPT_ADLAM,
        USCRIPT_DEVANAGARI, USCRIPT_BENGALI,  USCRIPT_GURMUKHI};
    return std::ranges::find(joined, script) != joined.end();
}

}  // namespace tatter::paint::unicode
