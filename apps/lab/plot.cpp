// The cantilever's curve on logarithmic axes, over the errors that are too small to see on it.
#include <iomanip>
#include <sstream>

#include "lab/elastica.hpp"
#include "lab/experiments.hpp"
#include "scene/wording.hpp"

namespace tatter::lab {
namespace {

constexpr double left = 64;  // pixels
constexpr double right = 540;
constexpr double lightest = -1.2;  // log10 of the weight
constexpr double heaviest = 3.2;
constexpr double widest_error = 5;  // %

double x_of(double weight) {
    return std::lerp(left, right, (std::log10(weight) - lightest) / (heaviest - lightest));
}
double curve_y(double slope) {
    return 84 - (64 * (std::log10(slope) - 0.6));
}
double error_y(double percent) {
    return 330 - (8 * clamp(percent, -widest_error, widest_error));
}

class Svg {
public:
    Svg() {
        out_
            << std::fixed << std::setprecision(1)
            << R"(<svg xmlns="http://www.w3.org/2000/svg" width="560" height="420" font-family="sans-serif" font-size="12">)"
            << "\n<rect width=\"560\" height=\"420\" fill=\"#fff\"/>\n";
    }

    void line(const std::vector<Pair>& points, const char* color) {
        out_ << R"(<polyline fill="none" stroke=")" << color << R"(" points=")";
        for (const auto& [x, y] : points) out_ << x << ',' << y << ' ';
        out_ << "\"/>\n";
    }
    // Only the lab's own words, which need no escaping.
    void text(const Pair& at, const std::string& words, const char* anchor = "start") {
        out_ << "<text x=\"" << at[0] << "\" y=\"" << at[1] + 4 << "\" text-anchor=\"" << anchor
             << "\">" << words << "</text>\n";
    }
    void mark(const Pair& at, bool paper, bool fine) {
        const char* const color = paper ? "#c8501e" : "#1f5fa8";
        out_ << "<circle cx=\"" << at[0] << "\" cy=\"" << at[1] << "\" r=\""
             << (fine    ? 2.5
                 : paper ? 5
                         : 7)
             << "\" stroke=\"" << color << "\" fill=\"" << (fine ? color : "none") << "\"/>\n";
    }
    std::string finish() const { return out_.str() + "</svg>\n"; }

private:
    std::ostringstream out_;
};

void draw_axes(Svg& svg) {
    const auto rule = [&](double y, const std::string& label, const char* color) {
        svg.line({{left, y}, {right, y}}, color);
        svg.text({left - 8, y}, label, "end");
    };
    for (const double slope : {0.01, 0.1, 1.0, 10.0})
        rule(curve_y(slope), number_text(slope), "#ddd");
    for (const int percent : {-4, -2, 0, 2, 4})
        rule(error_y(percent), std::to_string(percent) + "%", percent == 0 ? "#222" : "#ddd");
    for (const double weight : cantilever_weights) {
        svg.line({{x_of(weight), 30}, {x_of(weight), 262}}, "#ddd");
        svg.line({{x_of(weight), error_y(widest_error)}, {x_of(weight), error_y(-widest_error)}},
                 "#ddd");
        svg.text({x_of(weight), 382}, number_text(weight), "middle");
    }
    svg.text({left, 16}, "Drop over reach of a clamped strip");
    svg.text({left, 280}, "Error");
    svg.text({(left + right) / 2, 404}, "Weight, m g L\u00b3 / B", "middle");
}

void draw_legend(Svg& svg) {
    constexpr double x = 400;
    double y = 154;
    svg.line({{x - 8, y}, {x + 8, y}}, "#222");
    svg.text({x + 14, y}, "exact");
    for (const bool paper : {true, false}) {
        for (const bool fine : {false, true}) {
            y += 20;
            svg.mark({x, y}, paper, fine);
            svg.text({x + 14, y},
                     std::string(paper ? "paper, " : "cloth, ") + (fine ? "fine" : "coarse"));
        }
    }
}

}  // namespace

std::string cantilever_svg(const Results& results) {
    constexpr int samples = 44;
    Svg svg;
    draw_axes(svg);
    draw_legend(svg);
    std::vector<Pair> curve;
    for (int k = 0; k <= samples; ++k) {
        const double weight = std::pow(10, std::lerp(lightest, heaviest, 1.0 * k / samples));
        curve.push_back({x_of(weight), curve_y(elastica_drop_over_reach(weight))});
    }
    svg.line(curve, "#222");
    for (const Findings& findings : results.findings) {
        for (std::size_t i = 0; findings.experiment == "cantilever" && i < findings.readings.size();
             ++i) {
            const Reading& reading = findings.readings[i];
            const bool paper = reading.name.starts_with("paper");
            const double x = x_of(cantilever_weights[i % cantilever_weights.size()]);
            for (std::size_t k = 0; k < reading.measured.size() && reading.aim.exact; ++k) {
                const double slope = reading.measured[k].value_or(0);
                if (!(slope > 0)) continue;
                svg.mark({x, curve_y(slope)}, paper, results.settings[k].fine);
                svg.mark({x + (paper ? -8 : 8), error_y(100 * ((slope / *reading.aim.exact) - 1))},
                         paper, results.settings[k].fine);
            }
        }
    }
    return svg.finish();
}

}  // namespace tatter::lab
