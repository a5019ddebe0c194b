// What is printed or painted on a face of a sheet. Sizes are pixels, with the sheet's long edge
// 1024.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tatter {

// A colour as CSS writes it, such as "#2b2620". See scene/color.hpp.
using ColorText = std::string;

enum class Fit : std::uint8_t { cover, contain };
enum class Align : std::uint8_t { left, center, right };
enum class VerticalAlign : std::uint8_t { top, center };

inline constexpr const char* default_font = R"(Georgia, "Times New Roman", serif)";
inline constexpr const char* stock_ink = "#2b2620";  // stands for the ink of the sheet's stock

struct BlankContent {};

struct ImageContent {
    std::string src;  // a path from Scene::folder, or a data URI
    Fit fit = Fit::cover;
    std::optional<std::string> alt;
};

struct TextContent {
    std::string text = "Dear reader,";
    std::string font = default_font;  // a CSS list of families
    ColorText color = stock_ink;
    double size = 44;
    double weight = 400;
    Align align = Align::left;
    VerticalAlign valign = VerticalAlign::top;
    double padding = 0.09;  // share of the short edge
    double line_height = 1.45;
    double tracking = 0;  // em
};

struct CardContent {
    std::string title;
    std::string body;
    std::string note;
    std::string font = default_font;
    ColorText color = stock_ink;
    bool rule = true;
    bool ruled = false;
    double size = 58;
    Align align = Align::left;  // or center
    double padding = 0.1;
};

struct ReceiptItem {
    std::string name;
    double price = 0;
};

struct ReceiptContent {
    std::string store = "PAPERLAB";
    std::string address = "124 PAPER ST";
    std::vector<ReceiptItem> items = {{"Sketchbook", 12}, {"Fountain ink", 8.5}, {"Clip", 0.99}};
    double tax_rate = 0.08;
    bool barcode = true;
    std::optional<std::string> timestamp;  // without it, the time of painting
    std::string footer = "KEEP FOR YOUR RECORDS";
};

struct Wash {
    ColorText color = "#4a5b8c";
    ColorText secondary = "#b06a6a";
    int blooms = 7;
    double spread = 0.7;
    double bleed = 0.5;
    double intensity = 0.55;
    double edge = 0.6;
    double granulation = 0.35;
    int seed = 0;
};

using Subject = std::variant<BlankContent, ImageContent, TextContent, CardContent, ReceiptContent>;

// Its layers are the stock's colour, the wash and the subject.
struct FaceContent {
    Subject subject;
    std::optional<Wash> wash;
};

struct Content {
    FaceContent front;
    std::optional<FaceContent> back;
};

}  // namespace tatter
