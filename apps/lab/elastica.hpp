// The exact shape of a strip that is clamped level and sags under its own weight.
#pragma once

namespace tatter::lab {

// Of the tip, for a weight m g L^3 / B of up to 2000.
double elastica_drop_over_reach(double weight);

}  // namespace tatter::lab
