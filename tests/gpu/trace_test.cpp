// The text that the tracer prints.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include "math/traced.hpp"

namespace tatter::traced {
namespace {

class Tracer : public testing::Test {
protected:
    void keep(Real value) { trace.statement("keep({});", {value.operand()}); }
    Real load(Trace::Memory memory) {
        return Real(trace.read(memory, "load{}()", {Operand::numeral(static_cast<int>(memory))}));
    }

    Trace trace;
    Real x = Real(trace.compute("x"));
};

TEST_F(Tracer, SharesRepeatsFoldsTrivialConstantsAndDropsTheUnused) {
    const Real unused = sqrt(x);
    keep(((2.0f * x) + (unused * 0.0f)) / (((x * 2.0f) * 1.0f) - (Real(3.0f) - 3.0f)));
    EXPECT_EQ(trace.wgsl(),
              "    let v0 = x;\n"
              "    let v2 = v0 * 2f;\n"
              "    let v3 = v2 / v2;\n"
              "    keep(v3);\n");
}

TEST_F(Tracer, AValueMadeInABranchIsNotUsedAfterIt) {
    const Operand before = (x + 1.0f).operand();
    Operand inside;
    when(x > 0.0f, [&] {
        EXPECT_EQ((x + 1.0f).operand(), before);
        inside = (x + 2.0f).operand();
    });
    EXPECT_NE((x + 2.0f).operand(), inside);
}

TEST_F(Tracer, ALoadIsSharedUntilItsMemoryMayHaveChanged) {
    const Operand first = load(0).operand();
    const Operand other = load(1).operand();
    EXPECT_EQ(load(0).operand(), first);
    when(x > 0.0f, [&] { trace.write(0, "store();", {}); });
    EXPECT_NE(load(0).operand(), first);
    EXPECT_EQ(load(1).operand(), other);
    loop(0, 3, [&](Int) { EXPECT_NE(load(1).operand(), other); });
}

TEST_F(Tracer, RefusesAConstantThatIsNotANumber) {
    keep(x + std::numeric_limits<float>::quiet_NaN());
    EXPECT_THROW(trace.wgsl(), std::domain_error);
}

TEST(TracedValue, NeedsATrace) {
    const Real stray(Operand{0, Operand::Kind::value});
    EXPECT_THROW(stray + 1.0f, std::logic_error);
}

}  // namespace
}  // namespace tatter::traced
