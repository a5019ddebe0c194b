// How each kind of paper looks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tatter {

enum class Stock : std::uint8_t {
    printer,
    thermal,
    kraft,
    newsprint,
    vellum,
    photo_gloss,
    sticker
};

struct StockLook {
    std::string_view name;
    std::string_view color;
    std::string_view ink;
    double roughness;
    double opacity;
    double translucency;
    double show_through;
    double takes_set;  // how much of a fold stays as a crease
    double grain;
    double aging;
    double banding;  // the stripes that a thermal head leaves
    bool adhesive;   // on the back
};

// In the order of `Stock`.
inline constexpr std::array<StockLook, 7> stock_looks = {{
    {"printer", "#fbfaf7", "#222222", 0.88, 1, 0.2, 0, 0.6, 0.12, 0, 0, false},
    {"thermal", "#f6f3e9", "#3a3a3a", 0.62, 1, 0.34, 0.06, 0.65, 0, 0.1, 0.35, false},
    {"kraft", "#c9a06c", "#33261a", 0.96, 1, 0.08, 0, 0.85, 0.5, 0, 0, false},
    {"newsprint", "#e9e4d6", "#3d3a34", 0.95, 1, 0.38, 0.06, 0.8, 0.7, 0.15, 0, false},
    {"vellum", "#f4f2ec", "#4a453d", 0.42, 0.62, 0.86, 0.55, 0.25, 0, 0, 0, false},
    {"photo-gloss", "#ffffff", "#111111", 0.22, 1, 0.03, 0, 0.3, 0, 0, 0, false},
    {"sticker", "#ffffff", "#1a1a1a", 0.3, 1, 0.06, 0, 0.5, 0, 0, 0, true},
}};

inline const StockLook& look_of(Stock stock) {
    return stock_looks[static_cast<std::size_t>(stock)];
}

}  // namespace tatter
