#include "paint/type/embedded_fonts.hpp"

// The assembler copies a file in at no cost, where an array of its bytes takes long to compile.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name and a string literal
#define TATTER_EMBED_FONT(name, file)                                                \
    asm(".pushsection .rodata\n.balign 16\n" #name ":\n.incbin \"" file "\"\n" #name \
        "_end:\n.popsection");                                                       \
    extern "C" [[gnu::visibility("hidden")]] const char name[], name##_end[]
// NOLINTEND(bugprone-macro-parentheses)

TATTER_EMBED_FONT(tatter_serif_font, TATTER_SERIF_FONT);
TATTER_EMBED_FONT(tatter_sans_font, TATTER_SANS_FONT);
TATTER_EMBED_FONT(tatter_mono_font, TATTER_MONO_FONT);

namespace tatter::paint {

std::string_view embedded_font(Genre genre) {
    return genre == Genre::serif  ? std::string_view(tatter_serif_font, tatter_serif_font_end)
           : genre == Genre::sans ? std::string_view(tatter_sans_font, tatter_sans_font_end)
                                  : std::string_view(tatter_mono_font, tatter_mono_font_end);
}

}  // namespace tatter::paint
