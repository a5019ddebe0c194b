#include "paint/type/shaping.hpp"

#include <hb.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "paint/type/unicode.hpp"

namespace tatter::paint {
namespace {

constexpr double tab_stop = 2;  // em

// Text of one face, script and direction; or one tab, which has no face.
struct Run {
    unicode::Cluster text;
    Face* face;
};

class Shaper {
public:
    Shaper(FontFinder& fonts, const Line& line, const TextStyle& style)
        : fonts_(fonts),
          stack_(fonts.stack(style)),
          line_(line),
          style_(style),
          buffer_(hb_buffer_create(), hb_buffer_destroy) {}

    ShapedLine shape() && {
        const std::vector<Run> runs = split();
        std::vector<int> levels;
        for (const Run& run : runs) {
            levels.push_back(run.text.level);
        }
        // Runs are laid from the side where the line starts, since tab stops count from there.
        std::vector<int> order = unicode::visual_order(levels);
        const bool leftward = line_.writing.right_to_left;
        if (leftward) {
            std::ranges::reverse(order);
        }
        double pen = 0;
        bool after_spaced = false;
        for (const int index : order) {
            const Run& run = runs[index];
            if (run.face == nullptr) {
                const double stop = tab_stop * style_.size;
                pen = stop * (std::floor((pen / stop) + 0.05) + 1);
                after_spaced = false;
                continue;
            }
            const bool spaced = !unicode::joins(run.text.script);
            pen += after_spaced && spaced ? style_.tracking * style_.size : 0;
            after_spaced = spaced;
            std::vector<Glyph> glyphs;
            const double width = shape_run(run, spaced ? style_.tracking : 0, glyphs);
            for (Glyph& glyph : glyphs) {
                glyph.x += leftward ? -pen - width : pen;
            }
            shaped_.glyphs.insert(leftward ? shaped_.glyphs.begin() : shaped_.glyphs.end(),
                                  glyphs.begin(), glyphs.end());
            pen += width;
        }
        for (Glyph& glyph : shaped_.glyphs) {
            glyph.x += leftward ? pen : 0;
        }
        shaped_.width = pen;
        return std::move(shaped_);
    }

private:
    Face* face_with(const std::u32string& characters, UScriptCode script) {
        // HarfBuzz composes or decomposes an accented letter to suit the face.
        const std::u32string joined = unicode::composed(characters);
        for (Face* face : stack_.faces) {
            const auto covered = [&](char32_t character) { return face->covers(character); };
            if (std::ranges::all_of(characters, covered) || std::ranges::all_of(joined, covered)) {
                return face;
            }
        }
        return fonts_.fallback(stack_, joined, unicode::sample_of(script), line_.writing.language);
    }

    // One face draws a whole cluster, so that its marks find their base.
    Face* face_for(const unicode::Cluster& cluster) {
        if (Face* face = face_with(cluster.visible, cluster.script)) {
            return face;
        }
        Face* face = face_with(cluster.visible.substr(0, 1), cluster.script);
        face = face != nullptr ? face : stack_.faces.front();
        for (const char32_t character : cluster.visible) {
            shaped_.missing.append(face->covers(character) ? 0 : 1, character);
        }
        return face;
    }

    std::vector<Run> split() {
        std::vector<Run> runs;
        for (const unicode::Cluster& cluster : unicode::clusters_of(line_)) {
            Face* face = line_.text[cluster.start] == '\t' ? nullptr : face_for(cluster);
            if (!runs.empty() && face != nullptr && runs.back().face == face &&
                runs.back().text.script == cluster.script &&
                runs.back().text.level == cluster.level) {
                runs.back().text.end = cluster.end;
            } else {
                runs.push_back({cluster, face});
            }
        }
        return runs;
    }

    // Returns the run's width.
    double shape_run(const Run& run, double tracking, std::vector<Glyph>& glyphs) {
        hb_buffer_t* buffer = buffer_.get();
        hb_buffer_clear_contents(buffer);
        hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        // The rest of the line is context, so letters join across a change of face.
        hb_buffer_add_utf8(buffer, line_.text.data(), static_cast<int>(line_.text.size()),
                           run.text.start, static_cast<int>(run.text.end - run.text.start));
        hb_buffer_set_direction(buffer,
                                run.text.level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer,
                             hb_script_from_string(uscript_getShortName(run.text.script), -1));
        hb_buffer_set_language(buffer, hb_language_from_string(line_.writing.language.c_str(), -1));
        // A ligature would stay tight among spaced letters.
        constexpr std::array<hb_feature_t, 2> no_ligatures = {{
            {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
            {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
        }};
        hb_shape(run.face->shaper(style_.weight), buffer, no_ligatures.data(),
                 tracking == 0 ? 0 : no_ligatures.size());

        unsigned count = 0;
        const hb_glyph_info_t* found = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
        const double scale = style_.size / Face::units_per_em;
        double pen = 0;
        for (unsigned i = 0; i < count; ++i) {
            pen += i > 0 && found[i].cluster != found[i - 1].cluster ? tracking * style_.size : 0;
            glyphs.push_back({run.face, found[i].codepoint, found[i].cluster,
                              pen + (scale * places[i].x_offset), scale * places[i].y_offset});
            pen += scale * places[i].x_advance;
        }
        return pen;
    }

    FontFinder& fonts_;
    const FontFinder::Stack& stack_;
    const Line& line_;
    const TextStyle& style_;
    std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_;
    ShapedLine shaped_;
};

}  // namespace

ShapedLine shape_line(FontFinder& fonts, const Line& line, const TextStyle& style) {
    return line.text.empty() ? ShapedLine() : Shaper(fonts, line, style).shape();
}

}  // namespace tatter::paint
