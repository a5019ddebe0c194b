// What math/elementary.hpp asks of a traced value.
#pragma once

#include "math/traced.hpp"

namespace tatter::traced {

inline Real nearest(Real value) {
    return Real(Trace::current().compute("round({})", {value.operand()}));
}

inline Real power(Real base, Real exponent) {
    return Real(Trace::current().compute("pow({}, {})", {base.operand(), exponent.operand()}));
}

}  // namespace tatter::traced
