#include "sheet/floats.hpp"

namespace tatter {
namespace {

constexpr double denim_rate = 0.5;     // changes of face for each crossing
constexpr double least_binding = 0.1;  // yarns that only lie on each other still cling

// The changes of face for each crossing, at each crossing of one yarn's repeat. A float is averaged
// with its two neighbours, so a twill or a satin has one rate throughout, wherever a node falls.
std::vector<float> interlacing_rates(const std::string& faces) {
    const std::size_t count = faces.size();
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < count; ++at) {
        if (faces[at] != faces[(at + count - 1) % count]) starts.push_back(at);
    }
    const std::size_t floats = starts.size();
    const auto length = [&](std::size_t k) {
        return (starts[(k + 1) % floats] + count - starts[k % floats]) % count;
    };
    std::vector<float> rates(count, 0.0f);
    for (std::size_t k = 0; k < floats; ++k) {
        const std::size_t around = length(k + floats - 1) + (2 * length(k)) + length(k + 1);
        for (std::size_t along = 0; along < length(k); ++along)
            rates[(starts[k] + along) % count] = 4 / static_cast<float>(around);
    }
    return rates;
}

}  // namespace

std::vector<float> binding_of(const Weave& weave, const Lattice& lattice) {
    std::vector<std::vector<float>> of_picks;
    std::vector<std::vector<float>> of_ends;
    of_picks.reserve(weave.picks());
    of_ends.reserve(weave.ends());
    for (const std::string& row : weave.rows) of_picks.push_back(interlacing_rates(row));
    for (int end = 0; end < weave.ends(); ++end) {
        std::string column;
        for (const std::string& row : weave.rows) column += row[end];
        of_ends.push_back(interlacing_rates(column));
    }

    const auto [across, up] = lattice.yarns_per_span;
    std::vector<float> binding(lattice.count());
    for (int node = 0; node < lattice.count(); ++node) {
        double sum = 0;
        for (int k = 0; k < across * up; ++k) {
            const int end = ((lattice.place(node, 0) * across) + (k % across)) % weave.ends();
            const int pick = ((lattice.place(node, 1) * up) + (k / across)) % weave.picks();
            sum += of_picks[pick][end] + of_ends[end][pick];
        }
        binding[node] =
            static_cast<float>(max(sum / (2 * across * up) / denim_rate, least_binding));
    }
    return binding;
}

}  // namespace tatter
