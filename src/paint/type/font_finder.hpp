// Choosing a face for each character. Each source of fonts is opened only when it is first needed.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "paint/toolkit.hpp"
#include "paint/type/embedded_fonts.hpp"
#include "paint/type/face.hpp"
#include "paint/type/installed_fonts.hpp"

namespace tatter::paint {

class FontFinder {
public:
    // `shelf` is a folder of fonts that is searched before the machine's own.
    explicit FontFinder(std::string shelf);

    // The faces of a CSS list, as far as they exist. A generic family ends it.
    struct Stack {
        std::vector<Face*> faces;
        Genre genre = Genre::serif;
        double weight = 400;
        bool found = false;  // or else none of the list exists, and the face is the serif
    };
    const Stack& stack(const TextStyle& style);

    // The face most like the stack's that has all of `characters`, or null. `sample` is a letter of
    // the script around them, or 0.
    Face* fallback(const Stack& stack, const std::u32string& characters, char32_t sample,
                   const std::string& language);

private:
    using Faces = std::vector<Face*>;

    const Faces& embedded();
    const Faces& shelved();  // after the embedded ones
    const InstalledFonts& installed();
    Faces open(const std::vector<FontFile>& files);
    Face* of_family(const std::string& name, double weight);

    std::string shelf_;
    std::vector<std::unique_ptr<Face>> embedded_owners_;
    std::map<FontFile, std::unique_ptr<Face>> opened_;
    Faces embedded_;
    Faces shelved_;
    std::optional<InstalledFonts> installed_;
    std::map<std::pair<std::string, double>, Stack> stacks_;
    std::map<std::tuple<const Stack*, std::u32string, char32_t, std::string>, Face*> fallbacks_;
};

}  // namespace tatter::paint
