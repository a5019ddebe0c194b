#include "paint/type/font_finder.hpp"

#include <algorithm>
#include <utility>

#include "paint/type/family_list.hpp"

namespace tatter::paint {
namespace {

bool mentions(const Face& face, std::string_view word) {
    return face.family().find(word) != std::string::npos;
}

Genre genre_of(const Face& face) {
    if (mentions(face, " mono") || mentions(face, " code")) {
        return Genre::mono;
    }
    return mentions(face, "serif") || mentions(face, "naskh") ? Genre::serif : Genre::sans;
}

// The first of those that pass with the least rank, or null.
template <class Passes, class Rank>
Face* best_of(std::vector<Face*> faces, const Passes& passes, const Rank& rank) {
    std::erase_if(faces, [&](const Face* face) { return !passes(*face); });
    const auto best =
        std::ranges::min_element(faces, {}, [&](const Face* face) { return rank(*face); });
    return best == faces.end() ? nullptr : *best;
}

}  // namespace

FontFinder::FontFinder(std::string shelf) : shelf_(std::move(shelf)) {}

const FontFinder::Faces& FontFinder::embedded() {
    if (embedded_.empty()) {
        for (const Genre genre : {Genre::serif, Genre::sans, Genre::mono}) {
            embedded_.push_back(
                embedded_owners_.emplace_back(Face::in_memory(embedded_font(genre))).get());
        }
    }
    return embedded_;
}

// Mapping these files and reading their names is far quicker than fontconfig's first scan of them.
const FontFinder::Faces& FontFinder::shelved() {
    if (shelved_.empty()) {
        std::vector<FontFile> files;
        for (std::string& path : font_files_in(shelf_)) {
            files.push_back({std::move(path), 0});
        }
        shelved_ = open(files);
        shelved_.insert(shelved_.begin(), embedded().begin(), embedded().end());
    }
    return shelved_;
}

const InstalledFonts& FontFinder::installed() {
    return installed_ ? *installed_ : installed_.emplace();
}

FontFinder::Faces FontFinder::open(const std::vector<FontFile>& files) {
    Faces faces;
    for (const FontFile& file : files) {
        const auto [entry, is_new] = opened_.try_emplace(file);
        if (is_new) {
            entry->second = Face::in_file(file.path, file.index);
        }
        if (entry->second) {
            faces.push_back(entry->second.get());
        }
    }
    return faces;
}

Face* FontFinder::of_family(const std::string& name, double weight) {
    const auto named = [&](const Face& face) { return face.family() == name; };
    const auto distance = [&](const Face& face) { return face.distance_from(weight); };
    Face* face = best_of(embedded(), named, distance);
    face = face != nullptr ? face : best_of(shelved(), named, distance);
    return face != nullptr
               ? face
               : best_of(
                     open(installed().of_family(name)), [](const Face&) { return true; }, distance);
}

const FontFinder::Stack& FontFinder::stack(const TextStyle& style) {
    const auto [entry, is_new] = stacks_.try_emplace({style.font, style.weight});
    Stack& stack = entry->second;
    if (!is_new) {
        return stack;
    }
    stack.weight = style.weight;
    std::optional<Genre> generic;
    for (const Family& family : parse_families(style.font)) {
        generic = family.genre;
        if (generic) {
            break;
        }
        if (Face* face = of_family(family.name, style.weight)) {
            stack.faces.push_back(face);
        }
    }
    stack.found = generic || !stack.faces.empty();
    stack.genre = generic.value_or(stack.faces.empty() ? Genre::serif : genre_of(*stack.faces[0]));
    stack.faces.push_back(embedded()[static_cast<std::size_t>(stack.genre)]);
    return stack;
}

Face* FontFinder::fallback(const Stack& stack, const std::u32string& characters, char32_t sample,
                           const std::string& language) {
    const auto [entry, is_new] = fallbacks_.try_emplace({&stack, characters, sample, language});
    if (!is_new) {
        return entry->second;
    }
    const auto covers = [&](const Face& face) {
        return std::ranges::all_of(characters,
                                   [&](char32_t character) { return face.covers(character); });
    };
    const std::string_view region = language == "ja"   ? "cjk jp"
                                    : language == "ko" ? "cjk kr"
                                                       : "cjk sc";
    // Noto comes early because it matches the embedded faces, and has a real design for each
    // script.
    const auto rank = [&](const Face& face) {
        return std::tuple(sample != 0 && !face.covers(sample), !mentions(face, "noto"),
                          mentions(face, "cjk") && !mentions(face, region),
                          genre_of(face) != stack.genre, genre_of(face) == Genre::mono,
                          mentions(face, "kufi") || mentions(face, "rashi"),
                          face.distance_from(stack.weight), face.family().size());
    };
    Face* face = best_of(shelved(), covers, rank);
    return entry->second = face != nullptr
                               ? face
                               : best_of(open(installed().covering(characters)), covers, rank);
}

}  // namespace tatter::paint
