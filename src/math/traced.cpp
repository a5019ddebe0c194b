#include "math/traced.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <stdexcept>

namespace tatter::traced {
namespace {

using Kind = Operand::Kind;
using enum Operation;

Operand literal(float value) {
    return Real(value).operand();
}

Operand literal(int value) {
    return Int(value).operand();
}

Operand literal(bool value) {
    return Mask(value).operand();
}

// Masks use & and |, as && and || would branch.
const char* pattern_of(Operation operation) {
    static constexpr std::array patterns = {
        "{} + {}",  "{} - {}",       "{} * {}",       "{} / {}", "{} % {}",  "{} & {}",
        "{} | {}",  "{} << u32({})", "{} >> u32({})", "{} < {}", "{} <= {}", "{} == {}",
        "{} != {}", "min({}, {})",   "max({}, {})",   "-{}",     "!{}",      "abs({})",
        "sqrt({})", "f32({})",       "i32({})"};
    static_assert(patterns.size() == static_cast<std::size_t>(to_int) + 1);
    return patterns.at(static_cast<std::size_t>(operation));
}

template <class Plain>
Operand fold_number(Operation operation, Plain a, Plain b) {
    switch (operation) {
        case add:
            return literal(a + b);
        case subtract:
            return literal(a - b);
        case multiply:
            return literal(a * b);
        case divide:
            return literal(a / b);
        case less:
            return literal(a < b);
        case at_most:
            return literal(a <= b);
        case equal:
            return literal(a == b);
        case unequal:
            return literal(a != b);
        case least:
            return literal(std::min(a, b));
        case greatest:
            return literal(std::max(a, b));
        case negate:
            return literal(-a);
        case magnitude:
            return literal(std::abs(a));
        case root:
            return literal(std::sqrt(static_cast<float>(a)));
        case to_real:
            return literal(static_cast<float>(a));
        case to_int:
            return literal(static_cast<int>(a));
        default:
            throw std::logic_error("no such operation on a number");
    }
}

// For ints and masks.
Operand fold_bits(Operation operation, Operand a, Operand b) {
    const auto left = std::bit_cast<int>(a.bits);
    const auto right = std::bit_cast<int>(b.bits);
    if ((operation == divide || operation == remainder) && right == 0) {
        throw std::domain_error("a traced constant is divided by zero");
    }
    switch (operation) {
        case remainder:
            return literal(left % right);
        case both:
            return {a.bits & b.bits, a.kind};
        case either:
            return {a.bits | b.bits, a.kind};
        case shift_left:
            return literal(left << right);
        case shift_right:
            return literal(left >> right);
        case invert:
            return literal(left == 0);
        default:
            return fold_number(operation, left, right);
    }
}

bool is(Operand operand, int number) {
    return operand.kind == Kind::real
               ? std::bit_cast<float>(operand.bits) == static_cast<float>(number)
               : operand.is_literal() && std::bit_cast<int>(operand.bits) == number;
}

// For a commutative operation: the result, if `constant` leaves `other` as it is or decides alone.
std::optional<Operand> absorb(Operation operation, Operand other, Operand constant) {
    const bool is_true = constant == literal(true);
    if (((operation == add || operation == either) && is(constant, 0)) ||
        (operation == multiply && is(constant, 1)) || (operation == both && is_true)) {
        return other;
    }
    if (((operation == multiply || operation == both) && is(constant, 0)) ||
        (operation == either && is_true)) {
        return constant;
    }
    return std::nullopt;
}

bool commutes(Operation operation) {
    return operation == add || operation == multiply || operation == both || operation == either;
}

}  // namespace

Operand apply(Operation operation, Operand a, Operand b) {
    if (a.is_literal() && b.is_literal()) {
        return a.kind == Kind::real ? fold_number(operation, std::bit_cast<float>(a.bits),
                                                  std::bit_cast<float>(b.bits))
                                    : fold_bits(operation, a, b);
    }
    if (commutes(operation)) {
        // One order for both spellings, with any literal last.
        if (a.is_literal() || (!b.is_literal() && b.bits < a.bits)) {
            std::swap(a, b);
        }
        if (const auto result = absorb(operation, a, b)) {
            return *result;
        }
    }
    if (operation == subtract && is(b, 0)) {
        return a;
    }
    return Trace::current().compute(pattern_of(operation), {a, b});
}

Operand choose(Operand mask, Operand yes, Operand no) {
    if (mask.is_literal() || yes == no) {
        return mask.bits != 0 ? yes : no;
    }
    return Trace::current().compute("select({}, {}, {})", {no, yes, mask});
}

}  // namespace tatter::traced
