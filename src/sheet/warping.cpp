#include "sheet/warping.hpp"

#include <algorithm>
#include <numeric>

#include "scene/color.hpp"

namespace tatter {
namespace {

float linear(std::uint8_t level) {
    return srgb_to_linear(static_cast<float>(level) / 255);
}

// One family of yarns, counted from the left or from the bottom.
struct Family {
    std::vector<Thread> threads;
    std::vector<std::size_t> lines;  // of the drawdown
};

// `first` is where thread 1 lies, and `direction` the way in which the numbers rise.
Family lay_family(const ThreadsSpec& spec, const Thread& undyed, std::size_t lines, int first,
                  int direction) {
    const auto count =
        static_cast<int>(std::lcm(lines, std::lcm(std::max<std::size_t>(spec.colors.size(), 1),
                                                  std::max<std::size_t>(spec.sizes.size(), 1))));
    Family family;
    for (int place = 0; place < count; ++place) {
        const int number = ((direction * (place - first) % count) + count) % count;
        Thread thread = undyed;
        if (!spec.colors.empty())
            std::ranges::transform(spec.colors[number % spec.colors.size()], thread.color.begin(),
                                   linear);
        if (!spec.sizes.empty())
            thread.thickness = static_cast<float>(spec.sizes[number % spec.sizes.size()]);
        family.threads.push_back(thread);
        family.lines.push_back(number % lines);
    }
    return family;
}

template <class Sequence>
bool repeats_after(const Sequence& items, std::size_t period) {
    return items.size() % period == 0 &&
           std::equal(items.begin() + static_cast<std::ptrdiff_t>(period), items.end(),
                      items.begin());
}

void shorten(Weave& weave) {
    std::size_t picks = 1;
    while (!repeats_after(weave.weft, picks) || !repeats_after(weave.rows, picks)) ++picks;
    weave.weft.resize(picks);
    weave.rows.resize(picks);
    std::size_t ends = 1;
    const auto row_repeats = [&](const std::string& row) { return repeats_after(row, ends); };
    while (!repeats_after(weave.warp, ends) || !std::ranges::all_of(weave.rows, row_repeats))
        ++ends;
    weave.warp.resize(ends);
    for (std::string& row : weave.rows) row.resize(ends);
}

}  // namespace

Weave lay_weave(const MaterialSpec& material, const Lattice& lattice) {
    const auto lay = [&](int axis, bool backward, const ThreadsSpec& spec, const Thread& undyed,
                         std::size_t lines) {
        const auto last = static_cast<int>(lattice.crossing_at(axis, lattice.nodes[axis] - 1));
        return lay_family(spec, undyed, lines, backward ? last : 0, backward ? -1 : 1);
    };
    const Family warp = lay(0, material.first_corner.ends_with("right"), material.warp_threads,
                            Weave::indigo, material.weave.front().size());
    const Family weft = lay(1, material.first_corner.starts_with("top"), material.weft_threads,
                            Weave::ecru, material.weave.size());
    Weave weave = {{}, warp.threads, weft.threads, material.warp_threads.colors.empty()};
    for (const std::size_t pick : weft.lines) {
        std::string& row = weave.rows.emplace_back();
        for (const std::size_t end : warp.lines) row += material.weave[pick][end];
    }
    shorten(weave);
    return weave;
}

}  // namespace tatter
