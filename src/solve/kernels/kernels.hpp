// Every kernel, as the lists that a back end compiles.
#pragma once

#include <variant>

#include "solve/kernels/assemble.hpp"
#include "solve/kernels/box_edges.hpp"
#include "solve/kernels/broad_phase.hpp"
#include "solve/kernels/conjugate.hpp"
#include "solve/kernels/contact_forces.hpp"
#include "solve/kernels/damage.hpp"
#include "solve/kernels/integrate.hpp"
#include "solve/kernels/narrow_phase.hpp"
#include "solve/kernels/obstacles.hpp"
#include "solve/kernels/predict.hpp"
#include "solve/kernels/rigid.hpp"
#include "solve/kernels/shell_state.hpp"
#include "solve/kernels/untangle.hpp"

namespace tatter::solve {

using GridKernel =
    std::variant<Predict, BoundCells, EvaluateStars, GatherStars, SumDiagonal, Multiply, Descend,
                 ApplyUpdate, GatherOutsideForces, ApplyNudges, Measure, Advance, MeasureFriction,
                 MarkCells, EvaluateShell, GatherShell, CheckShell, MeasureShell, AdvanceShell,
                 TouchObstacles, LeaveObstacles, HoldOnObstacles>;

using ItemKernel =
    std::variant<Hold, MergeBoxes, PairBlocks, PairChildren<1>, PairChildren<0>, FindContacts,
                 FindBoxContacts, SpreadContacts, MultiplyContacts, SpreadContactsBetweenPieces,
                 SumChunks, SolveRigidMotion, ApplyRigidMotion, AskNudges, JoinZones, FollowZones,
                 AdvanceYarns, SumYarns, Watch, ReportEnergy>;

}  // namespace tatter::solve
