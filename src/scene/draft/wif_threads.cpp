#include "scene/draft/wif_threads.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter::wif {
namespace {

// Denim's yarns, for threads that a coloured draft leaves out.
constexpr Dye indigo = {48, 63, 101};
constexpr Dye ecru = {209, 205, 196};

// What each thread makes of its own line in `section`, or else of `key` in its family's section.
template <class Read>
auto by_thread(const Text& text, const std::string& family, const std::string& key,
               const std::string& section, std::size_t count, const Read& read) {
    std::vector<decltype(read(Entry()))> values(count);
    for (const auto& [thread, entry] : text.table(family + " " + section)) {
        if (thread >= 1 && std::cmp_less_equal(thread, count)) values[thread - 1] = read(*entry);
    }
    const Entry* const usual = text.find(family, key);
    const auto unset = [](const auto& value) { return !value; };
    if (usual != nullptr && std::ranges::any_of(values, unset))
        std::ranges::replace_if(values, unset, read(*usual));
    return values;
}

class Palette {
public:
    explicit Palette(const Text& text) {
        for (const auto& [index, entry] : text.table("COLOR TABLE"))
            table_[index] = {entry, entry->numbers()};
        if (const Entry* const range = text.find("COLOR PALETTE", "RANGE")) {
            const std::vector<int> ends = range->numbers();
            if (ends.size() != 2 || ends[0] >= ends[1])
                range->refuse("must be the lowest and the highest value, such as 0,255");
            low_ = ends[0];
            high_ = ends[1];
            return;
        }
        // The least of the ranges in use that holds the table.
        for (const auto& [index, color] : table_) {
            for (const int level : color.levels)
                high_ = std::max(high_, level > 999 ? 65535 : level > 255 ? 999 : 255);
        }
    }

    // An entry is an index, an index and R,G,B, or R,G,B alone. Index 0 is usually no colour.
    std::optional<Dye> operator()(const Entry& entry) const {
        const std::vector<int> numbers = entry.numbers();
        if (numbers.empty()) return {};
        if (numbers.size() == 3) return dye(entry, numbers);
        if (const auto found = table_.find(numbers[0]); found != table_.end())
            return dye(*found->second.entry, found->second.levels);
        if (numbers.size() == 4) return dye(entry, {numbers.begin() + 1, numbers.end()});
        if (numbers[0] == 0 || table_.empty()) return {};
        entry.refuse("colour " + std::to_string(numbers[0]) + " is not in [COLOR TABLE]");
    }

private:
    struct Listed {
        const Entry* entry = nullptr;
        std::vector<int> levels;
    };

    Dye dye(const Entry& entry, const std::vector<int>& levels) const {
        if (levels.size() != 3 || std::ranges::min(levels) < low_ ||
            std::ranges::max(levels) > high_) {
            entry.refuse("must be R,G,B, each in the palette's range of " + std::to_string(low_) +
                         " to " + std::to_string(high_));
        }
        Dye scaled = {};
        std::ranges::transform(levels, scaled.begin(), [&](int level) {
            return static_cast<std::uint8_t>(std::lround(255.0 * (level - low_) / (high_ - low_)));
        });
        return scaled;
    }

    std::map<int, Listed> table_;
    int low_ = 0;
    int high_ = 255;
};

std::vector<Dye> read_colors(const Text& text, const Palette& palette, const std::string& family,
                             std::size_t count, const Dye& undyed) {
    const auto given = by_thread(text, family, "COLOR", "COLORS", count, palette);
    if (std::ranges::count(given, std::optional<Dye>()) == std::ssize(given)) return {};
    std::vector<Dye> colors(count);
    std::ranges::transform(given, colors.begin(),
                           [&](const auto& color) { return color.value_or(undyed); });
    return colors;
}

// m in the family's unit, or else in the other's.
std::optional<double> unit_of(const Text& text, const std::string& family) {
    const Entry* units = text.find(family, "UNITS");
    if (units == nullptr) units = text.find(family == "WARP" ? "WEFT" : "WARP", "UNITS");
    if (units == nullptr) return {};
    const std::string name = lower_case(units->value);
    if (name.starts_with("decipoint")) return 0.0254 / 720;
    if (name.starts_with("inch") || name == "in") return 0.0254;
    if (name.starts_with("centimet") || name == "cm") return 0.01;
    if (name.starts_with("millimet") || name == "mm") return 0.001;
    units->refuse("must be Decipoints, Inches or Centimeters");
}

// In the file's units, and 0 where it is not given. `measure` is SPACING or THICKNESS.
std::vector<double> read_lengths(const Text& text, const std::string& family,
                                 const std::string& measure, std::size_t count) {
    const auto length = [](const Entry& entry) {
        return entry.length() > 0 ? std::optional(entry.length()) : std::nullopt;
    };
    const std::string zoom = measure + " ZOOM";
    const auto bases = by_thread(text, family, measure, measure, count, length);
    const auto zooms = by_thread(text, family, zoom, zoom, count, length);
    std::vector<double> lengths(count);
    for (std::size_t k = 0; k < count; ++k)
        lengths[k] = bases[k].value_or(0) * zooms[k].value_or(1);
    return lengths;
}

// Of those that are given; 0 if none is.
double mean_of(const std::vector<double>& lengths) {
    const auto given = std::ssize(lengths) - std::ranges::count(lengths, 0.0);
    return given == 0
               ? 0
               : std::accumulate(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(given);
}

// `guessed_unit` is for a file without Units, whose sizes can only be compared with each other.
void read_sizes(const Text& text, const std::string& family, std::size_t count,
                DraftThreads& threads, std::optional<double>& guessed_unit) {
    std::vector<double> spacings = read_lengths(text, family, "SPACING", count);
    std::vector<double> thicknesses = read_lengths(text, family, "THICKNESS", count);
    const char* const measure = mean_of(spacings) > 0 ? "SPACING" : "THICKNESS";
    for (std::size_t k = 0; k < count; ++k)
        spacings[k] = spacings[k] > 0 ? spacings[k] : thicknesses[k];
    const double mean = mean_of(spacings);
    if (mean == 0) return;
    if (!guessed_unit) guessed_unit = usual_spacing / mean;
    const double unit = unit_of(text, family).value_or(*guessed_unit);
    const bool weavable =
        mean * unit >= limits::least_spacing && mean * unit <= limits::most_spacing;
    if (!weavable) {
        const std::string problem =
            "the threads are " + number_text(1000 * mean * unit) + " mm apart, and must be from " +
            number_text(1000 * limits::least_spacing) + " to " +
            number_text(1000 * limits::most_spacing) + " mm; are the Units right?";
        if (const Entry* const usual = text.find(family, measure)) usual->refuse(problem);
        text.refuse(family + " " + measure, problem);
    }
    for (std::size_t k = 0; k < count; ++k) {
        threads.spacings.push_back(unit * (spacings[k] > 0 ? spacings[k] : mean));
        threads.thicknesses.push_back(thicknesses[k] > 0 ? unit * thicknesses[k]
                                                         : threads.spacings[k]);
    }
}

}  // namespace

void read_threads(const Text& text, Draft& draft) {
    const std::size_t ends = draft.drawdown.front().size();
    const std::size_t picks = draft.drawdown.size();
    const Palette palette(text);
    draft.warp.colors = read_colors(text, palette, "WARP", ends, indigo);
    draft.weft.colors = read_colors(text, palette, "WEFT", picks, ecru);
    std::optional<double> guessed_unit;
    read_sizes(text, "WARP", ends, draft.warp, guessed_unit);
    read_sizes(text, "WEFT", picks, draft.weft, guessed_unit);
}

}  // namespace tatter::wif
