// The walker's body, in a long coat.
#pragma once

#include "render/stage/solids.hpp"
#include "stage/gait.hpp"

namespace tatter::render::hall {

void add_figure(Solids& solids, const FigureSpec& figure, const stage::Skeleton& skeleton);

}  // namespace tatter::render::hall
