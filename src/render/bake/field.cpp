#include "render/bake/field.hpp"

namespace tatter::render::bake {

Mark Field::anywhere(Chance& chance, float length, float width) const {
    const auto side = static_cast<float>(side_);
    return {chance.between(0, side), chance.between(0, side), chance.angle(), length, width};
}

void Field::blot(const Mark& mark, float height) {
    stamp(mark, [height](float u, float v) { return height * square(1 - (u * u) - (v * v)); });
}

void Field::fibre(const Mark& mark, float height, Chance& chance) {
    const int steps = static_cast<int>(2 * mark.length) + 1;
    const float curl = chance.between(-0.8f, 0.8f) / mark.length;
    const float recurl = chance.between(-1.5f, 1.5f) / mark.length;
    // The offset keeps coordinates positive, so that a cast rounds them down.
    float x = mark.x + static_cast<float>(side_);
    float y = mark.y + static_cast<float>(side_);
    float dx = std::cos(mark.angle);
    float dy = std::sin(mark.angle);
    for (int step = 0; step < steps; ++step) {
        const float along = (static_cast<float>((2 * step) + 1) / static_cast<float>(steps)) - 1;
        const float ink = height * (1 - square(square(along)));
        const int i = static_cast<int>(x);
        const int j = static_cast<int>(y);
        const float s = x - static_cast<float>(i);
        const float t = y - static_cast<float>(j);
        at(i, j) += ink * (1 - s) * (1 - t);
        at(i + 1, j) += ink * s * (1 - t);
        at(i, j + 1) += ink * (1 - s) * t;
        at(i + 1, j + 1) += ink * s * t;
        const float turn = curl + (recurl * along);
        dx -= turn * dy;
        dy += turn * dx;
        x += dx;
        y += dy;
    }
}

void Field::add(const Field& other, float weight) {
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i] += other.values_[i] * weight;
}

// Three running means each way. Each pass turns rows into columns.
void Field::blur(int deviation) {
    const auto count = static_cast<float>((2 * deviation) + 1);
    Field turned(side_);
    for (int pass = 0; pass < 6; ++pass) {
        for (int y = 0; y < side_; ++y) {
            float sum = 0;
            for (int x = -deviation; x <= deviation; ++x) sum += at(x, y);
            for (int x = 0; x < side_; ++x) {
                turned.at(y, x) = sum / count;
                sum += at(x + deviation + 1, y) - at(x - deviation, y);
            }
        }
        values_.swap(turned.values_);
    }
}

float Field::deviation() const {
    double sum = 0;
    for (const float value : values_) sum += square(value);
    return static_cast<float>(std::sqrt(sum / static_cast<double>(values_.size())));
}

float Field::roughness() const {
    double sum = 0;
    for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) sum += square(slope(x, y)[0]);
    }
    return static_cast<float>(std::sqrt(sum / static_cast<double>(values_.size())));
}

Field mottle(int side, float radius, int stream) {
    Field blots(side);
    Chance chance(stream);
    const int count = static_cast<int>(1.2f * square(static_cast<float>(side) / radius));
    for (int i = 0; i < count; ++i) {
        const float size = radius * chance.between(0.6f, 1.4f);
        // Signs alternate, which keeps the mean at 0.
        blots.blot(blots.anywhere(chance, 1.25f * size, 0.8f * size), i % 2 == 0 ? 1 : -1);
    }
    Field result(side);
    result.add(blots, 1 / blots.deviation());
    return result;
}

}  // namespace tatter::render::bake
