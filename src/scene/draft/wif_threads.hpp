// The colours and sizes of a WIF file's threads.
#pragma once

#include "scene/draft/draft.hpp"
#include "scene/draft/wif_text.hpp"

namespace tatter::wif {

// Fills in the warp and the weft of a draft that has its drawdown.
void read_threads(const Text& text, Draft& draft);

}  // namespace tatter::wif
