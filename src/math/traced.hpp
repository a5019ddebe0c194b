// Scalars that compute nothing, but print the operations done on them to the current Trace. They
// supply the names of math/scalar.hpp, so a law that is run on them becomes its own WGSL.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "math/trace.hpp"

namespace tatter::traced {

enum class Operation : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,
    remainder,
    both,
    either,
    shift_left,
    shift_right,
    less,
    at_most,
    equal,
    unequal,
    least,
    greatest,
    negate,
    invert,
    magnitude,
    root,
    to_real,
    to_int,
};

// These fold literals, and trivial cases such as x * 0 and x + 0.
Operand apply(Operation operation, Operand a, Operand b = {});
Operand choose(Operand mask, Operand yes, Operand no);

class Mask {
public:
    template <std::same_as<bool> Bool>
    Mask(Bool value) : operand_{value ? 1U : 0U, Operand::Kind::boolean} {}
    explicit Mask(Operand operand) : operand_(operand) {}

    Operand operand() const { return operand_; }

    friend Mask operator&&(Mask a, Mask b) { return a.with(Operation::both, b); }
    friend Mask operator||(Mask a, Mask b) { return a.with(Operation::either, b); }
    friend Mask operator==(Mask a, Mask b) { return a.with(Operation::equal, b); }
    friend Mask operator!=(Mask a, Mask b) { return a.with(Operation::unequal, b); }
    friend Mask operator!(Mask a) { return Mask(apply(Operation::invert, a.operand_)); }

private:
    Mask with(Operation operation, Mask b) const {
        return Mask(apply(operation, operand_, b.operand_));
    }

    Operand operand_;
};

// What reals and ints have in common.
template <class Self>
class Number {
public:
    Operand operand() const { return operand_; }

    friend Self operator+(Self a, Self b) { return a.with(Operation::add, b); }
    friend Self operator-(Self a, Self b) { return a.with(Operation::subtract, b); }
    friend Self operator*(Self a, Self b) { return a.with(Operation::multiply, b); }
    friend Self operator/(Self a, Self b) { return a.with(Operation::divide, b); }
    friend Self operator-(Self a) { return Self(apply(Operation::negate, a.operand())); }
    friend Self& operator+=(Self& a, Self b) { return a = a + b; }
    friend Self& operator-=(Self& a, Self b) { return a = a - b; }
    friend Self& operator*=(Self& a, Self b) { return a = a * b; }

    friend Mask operator<(Self a, Self b) { return a.compared(Operation::less, b); }
    friend Mask operator>(Self a, Self b) { return b < a; }
    friend Mask operator<=(Self a, Self b) { return a.compared(Operation::at_most, b); }
    friend Mask operator>=(Self a, Self b) { return b <= a; }
    friend Mask operator==(Self a, Self b) { return a.compared(Operation::equal, b); }
    friend Mask operator!=(Self a, Self b) { return a.compared(Operation::unequal, b); }

    friend Self min(Self a, Self b) { return a.with(Operation::least, b); }
    friend Self max(Self a, Self b) { return a.with(Operation::greatest, b); }
    friend Self abs(Self a) { return Self(apply(Operation::magnitude, a.operand())); }
    friend Self select(Mask mask, Self yes, Self no) {
        return Self(choose(mask.operand(), yes.operand(), no.operand()));
    }

    Self with(Operation operation, Self b) const {
        return Self(apply(operation, operand_, b.operand()));
    }
    Mask compared(Operation operation, Self b) const {
        return Mask(apply(operation, operand_, b.operand()));
    }

private:
    friend Self;
    explicit Number(Operand operand) : operand_(operand) {}

    Operand operand_;
};

class Real : public Number<Real> {
public:
    Real(float value = 0) : Number({std::bit_cast<std::uint32_t>(value), Operand::Kind::real}) {}
    explicit Real(Operand operand) : Number(operand) {}

    friend Real sqrt(Real a) { return Real(apply(Operation::root, a.operand())); }
};

class Int : public Number<Int> {
public:
    Int(int value = 0) : Number({std::bit_cast<std::uint32_t>(value), Operand::Kind::integer}) {}
    Int(std::floating_point auto) = delete;
    explicit Int(Operand operand) : Number(operand) {}

    friend Int operator%(Int a, Int b) { return a.with(Operation::remainder, b); }
    friend Int operator&(Int a, Int b) { return a.with(Operation::both, b); }
    friend Int operator|(Int a, Int b) { return a.with(Operation::either, b); }
    friend Int operator<<(Int a, Int b) { return a.with(Operation::shift_left, b); }
    friend Int operator>>(Int a, Int b) { return a.with(Operation::shift_right, b); }
};

// A Real or an Int that can be carried out of a branch or round a loop.
template <class Value>
class Variable {
public:
    explicit Variable(Value initial)
        : name_(Trace::current().declare_variable(initial.operand())) {}

    Value get() const { return Value(Trace::current().read_variable(name_)); }
    void set(Value value) { Trace::current().write_variable(name_, value.operand()); }

private:
    Operand name_;
};

template <class Body>
void when(Mask mask, const Body& body) {
    Trace::current().open_branch(mask.operand());
    body();
    Trace::current().close_scope();
}

template <class Condition, class Body>
void repeat_while(const Condition& condition, const Body& body) {
    Trace::current().open_loop();
    Trace::current().break_unless(Mask(condition()).operand());
    body();
    Trace::current().close_scope();
}

template <class Body>
void loop(Int begin, Int end, const Body& body) {
    Variable<Int> next(begin);
    repeat_while([&] { return next.get() < end; },
                 [&] {
                     const Int index = next.get();
                     body(index);
                     next.set(index + 1);
                 });
}

}  // namespace tatter::traced
