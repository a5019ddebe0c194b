#include "paint/wash.hpp"

#include "paint/pictures.hpp"

namespace tatter::test {
namespace {

constexpr int side = 400;

// In cyan and yellow, which take red and blue alone.
Bitmap washed(const Wash& wash, const Color& ground = {1, 1, 1, 1}, int size = side) {
    paint::Canvas canvas(size, size, ground);
    paint::paint_wash(canvas, wash, {0.3f, 1, 1, 1}, {1, 1, 0.3f, 1});
    return std::move(canvas).finish();
}

Wash with(double Wash::* dial, double value, Wash wash = {}) {
    wash.*dial = value;
    return wash;
}

// Of the steps in coverage from one pixel to the next.
double sum_of_squared_steps(const Bitmap& bitmap) {
    double sum = 0;
    for (std::size_t i = 7; i < bitmap.pixels.size(); i += 4) {
        sum += (i / 4) % side == 0 ? 0 : square(bitmap.pixels[i] - bitmap.pixels[i - 4]);
    }
    return sum;
}

TEST(Wash, TheSeedAloneDecidesThePicture) {
    Wash wash;
    const Bitmap first = washed(wash);
    EXPECT_TRUE(washed(wash).pixels == first.pixels);
    EXPECT_NEAR(ink_of(washed(wash, {1, 1, 1, 1}, 2 * side)).area / 4, ink_of(first).area,
                0.01 * ink_of(first).area);
    wash.seed = 1;
    EXPECT_FALSE(washed(wash).pixels == first.pixels);
}

TEST(Wash, PigmentsMultiplyTheStock) {
    const Bitmap on_white = washed({});
    const Bitmap on_tint = washed({}, {0.8f, 0.6f, 0.4f, 1});
    int both = 0;
    for (int i = 0; i < side * side; ++i) {
        const Rgba light = pixel(on_white, i % side, i / side);
        ASSERT_TRUE(near(pixel(on_tint, i % side, i / side),
                         {light[0] * 4 / 5, 153, light[2] * 2 / 5, 255 - min(light[0], light[2])},
                         1));
        both += light[0] < 240 && light[2] < 240 ? 1 : 0;
    }
    EXPECT_GT(both, 1000);
}

TEST(Wash, EachDialDoesWhatItsNameSays) {
    const auto area = [](const Wash& wash) { return ink_of(washed(wash)).area; };
    EXPECT_EQ(area(with(&Wash::intensity, 0)), 0);
    EXPECT_GT(area(with(&Wash::intensity, 1)), 1.3 * area({}));
    EXPECT_GT(area(with(&Wash::spread, 1)), 4 * area(with(&Wash::spread, 0.2)));
    const Wash smooth = with(&Wash::granulation, 0);
    const auto steps = [&](double Wash::* dial, double value) {
        return sum_of_squared_steps(washed(with(dial, value, smooth)));
    };
    EXPECT_GT(steps(&Wash::granulation, 1), 3 * steps(&Wash::granulation, 0));
    EXPECT_GT(steps(&Wash::edge, 1), 2 * steps(&Wash::edge, 0));
    EXPECT_GT(steps(&Wash::bleed, 0), 3 * steps(&Wash::bleed, 1));
}

TEST(Wash, AWetPoolFadesAwayWithoutAnEdge) {
    Wash wash = with(&Wash::bleed, 1, with(&Wash::edge, 0, with(&Wash::granulation, 0)));
    wash.blooms = 1;
    for (wash.seed = 0; wash.seed < 20; ++wash.seed) {
        // A straight cut, as a clipped pool would show, makes a whole row or column step at once.
        const Bitmap bitmap = washed(wash);
        for (int i = 1; i < side; ++i) {
            int cut_across = 0;
            int cut_down = 0;
            for (int j = 0; j < side; ++j) {
                cut_across += abs(pixel(bitmap, j, i)[3] - pixel(bitmap, j, i - 1)[3]) > 5 &&
                                      pixel(bitmap, j, i)[3] * pixel(bitmap, j, i - 1)[3] == 0
                                  ? 1
                                  : 0;
                cut_down += abs(pixel(bitmap, i, j)[3] - pixel(bitmap, i - 1, j)[3]) > 5 &&
                                    pixel(bitmap, i, j)[3] * pixel(bitmap, i - 1, j)[3] == 0
                                ? 1
                                : 0;
            }
            ASSERT_LT(max(cut_across, cut_down), 30) << "seed " << wash.seed;
        }
    }
}

}  // namespace
}  // namespace tatter::test
