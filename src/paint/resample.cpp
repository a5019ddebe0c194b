#include "paint/resample.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace tatter::paint {
namespace {

using Sample = std::array<float, 4>;  // linear and premultiplied

// The part of a picture's side, in its pixels, that becomes `count` pixels.
struct Span {
    double from;
    double length;
    int count;
};

struct Taps {
    int first = 0;
    std::vector<float> weights;
};

// Catmull and Rom's cubic, which leaves a picture of the same size unchanged.
double kernel(double offset) {
    const double d = abs(offset);
    return d < 1 ? 1 + (d * d * ((1.5 * d) - 2.5)) : d < 2 ? -0.5 * (d - 1) * square(d - 2) : 0;
}

// When reducing, the kernel widens so that every pixel counts.
std::vector<Taps> taps_along(const Span& span, int size) {
    const double step = span.length / span.count;
    const double width = max(step, 1.0);
    std::vector<Taps> all(span.count);
    for (int i = 0; i < span.count; ++i) {
        const double middle = clamp(span.from + ((i + 0.5) * step) - 0.5, 0, size - 1);
        Taps& taps = all[i];
        taps.first = max(0, static_cast<int>(std::floor(middle - (2 * width))) + 1);
        float total = 0;
        for (int at = taps.first; at < size && at < middle + (2 * width); ++at) {
            total += taps.weights.emplace_back(kernel((at - middle) / width));
        }
        for (float& weight : taps.weights) {
            weight /= total;
        }
    }
    return all;
}

void add(Sample& sum, const Sample& sample, float weight) {
    for (int c = 0; c < 4; ++c) {
        sum[c] += weight * sample[c];
    }
}

class Transfer {
public:
    Transfer() {
        for (int i = 0; i < 256; ++i) {
            linear_[i] = srgb_to_linear(i / 255.0f);
        }
        for (int i = 0; i <= steps; ++i) {
            encoded_[i] = linear_to_srgb((i + 0.5f) / steps);
        }
    }

    Sample decode(const std::uint8_t* pixel) const {
        const float alpha = pixel[3] * (1.0f / 255);
        return {linear_[pixel[0]] * alpha, linear_[pixel[1]] * alpha, linear_[pixel[2]] * alpha,
                alpha};
    }

    Color encode(const Sample& sample) const {
        const float scale = steps / max(sample[3], 1e-6f);
        const auto channel = [&](int c) {
            return encoded_[static_cast<int>(clamp(sample[c] * scale, 0, steps))];
        };
        return {channel(0), channel(1), channel(2), clamp(sample[3], 0, 1)};
    }

private:
    static constexpr int steps = 8192;  // under half a level of 255 apart, even near black
    std::array<float, 256> linear_{};
    std::array<float, steps + 1> encoded_{};
};

// Calls put(x, y, color). Only the rows under the kernel are held at a time.
template <class Put>
void resample(const Bitmap& picture, const Span& across, const Span& down, const Put& put) {
    static const Transfer transfer;
    const std::vector<Taps> columns = taps_along(across, picture.width);
    const std::vector<Taps> rows = taps_along(down, picture.height);
    const int end = columns.back().first + static_cast<int>(columns.back().weights.size());
    std::size_t held = 0;
    for (const Taps& taps : rows) {
        held = max(held, taps.weights.size());
    }
    std::vector<std::vector<Sample>> narrowed(held, std::vector<Sample>(across.count));
    std::vector<Sample> source(picture.width);
    const auto narrow = [&](std::size_t row) {
        for (int x = columns.front().first; x < end; ++x) {
            source[x] = transfer.decode(&picture.pixels[4 * ((row * picture.width) + x)]);
        }
        std::ranges::transform(columns, narrowed[row % held].begin(), [&](const Taps& taps) {
            Sample sum{};
            for (std::size_t k = 0; k < taps.weights.size(); ++k) {
                add(sum, source[taps.first + k], taps.weights[k]);
            }
            return sum;
        });
    };
    std::size_t next_row = rows.front().first;
    for (int y = 0; y < down.count; ++y) {
        const Taps& taps = rows[y];
        while (next_row < taps.first + taps.weights.size()) {
            narrow(next_row++);
        }
        std::vector<Sample> sums(across.count);
        for (std::size_t k = 0; k < taps.weights.size(); ++k) {
            const std::vector<Sample>& row = narrowed[(taps.first + k) % held];
            for (int x = 0; x < across.count; ++x) {
                add(sums[x], row[x], taps.weights[k]);
            }
        }
        for (int x = 0; x < across.count; ++x) {
            put(x, y, transfer.encode(sums[x]));
        }
    }
}

// The middle of a side of `size` pixels, as far as it fits into `room` when scaled.
Span fitted(int size, double scale, int room) {
    const double length = min<double>(size, room / scale);
    return {(size - length) / 2, length, max(1, static_cast<int>(std::lround(length * scale)))};
}

}  // namespace

void draw_picture(Canvas& canvas, const Bitmap& picture, Fit fit) {
    const double wide = static_cast<double>(canvas.width()) / picture.width;
    const double tall = static_cast<double>(canvas.height()) / picture.height;
    const double scale = fit == Fit::cover ? max(wide, tall) : min(wide, tall);
    const Span across = fitted(picture.width, scale, canvas.width());
    const Span down = fitted(picture.height, scale, canvas.height());
    const int left = (canvas.width() - across.count) / 2;
    const int top = (canvas.height() - down.count) / 2;
    resample(picture, across, down, [&](int x, int y, const Color& color) {
        canvas.blend(left + x, top + y, channels(color), color.alpha);
    });
}

Bitmap reduced(Bitmap picture, int longest) {
    const double scale = static_cast<double>(longest) / max(picture.width, picture.height);
    if (scale >= 1) {
        return picture;
    }
    const Span across = fitted(picture.width, scale, longest);
    const Span down = fitted(picture.height, scale, longest);
    Bitmap smaller{across.count, down.count, {}};
    smaller.pixels.reserve(std::size_t{4} * across.count * down.count);
    resample(picture, across, down, [&](int, int, const Color& color) {
        for (const float channel : {color.red, color.green, color.blue, color.alpha}) {
            smaller.pixels.push_back(nearest_byte(255 * channel));
        }
    });
    return smaller;
}

}  // namespace tatter::paint
