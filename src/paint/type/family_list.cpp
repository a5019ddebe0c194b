#include "paint/type/family_list.hpp"

#include <array>
#include <utility>

#include "scene/wording.hpp"

namespace tatter::paint {
namespace {

// CSS Fonts 4's, and the short names that fontconfig's users know.
constexpr auto generics = std::to_array<std::pair<std::string_view, Genre>>({
    {"serif", Genre::serif},
    {"ui-serif", Genre::serif},
    {"cursive", Genre::serif},
    {"fantasy", Genre::serif},
    {"math", Genre::serif},
    {"sans-serif", Genre::sans},
    {"ui-sans-serif", Genre::sans},
    {"system-ui", Genre::sans},
    {"ui-rounded", Genre::sans},
    {"sans", Genre::sans},
    {"monospace", Genre::mono},
    {"ui-monospace", Genre::mono},
    {"mono", Genre::mono},
});

// Reads up to the next comma outside quotes.
Family take_family(std::string_view& list) {
    std::string name;
    char quote = 0;
    bool quoted = false;
    for (; !list.empty() && (quote != 0 || list.front() != ','); list.remove_prefix(1)) {
        const char letter = list.front();
        if (quote != 0 && letter == quote) {
            quote = 0;
        } else if (name.empty() && !quoted && (letter == '"' || letter == '\'')) {
            quote = letter;
            quoted = true;
        } else if (static_cast<unsigned char>(letter) > ' ') {
            name += letter;
        } else if (!name.empty() && name.back() != ' ') {
            name += ' ';
        }
    }
    list.remove_prefix(list.empty() ? 0 : 1);
    Family family{lower_case(name.substr(0, name.find_last_not_of(' ') + 1)), std::nullopt};
    for (const auto& [generic, genre] : generics) {
        if (!quoted && family.name == generic) {
            family.genre = genre;
        }
    }
    return family;
}

}  // namespace

std::vector<Family> parse_families(std::string_view list) {
    std::vector<Family> families;
    while (!list.empty()) {
        if (Family family = take_family(list); !family.name.empty()) {
            families.push_back(std::move(family));
        }
    }
    return families;
}

}  // namespace tatter::paint
