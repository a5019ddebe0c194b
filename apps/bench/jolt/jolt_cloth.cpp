#include "bench/jolt/jolt_cloth.hpp"

// clang-format off: Jolt.h must come first
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <limits>

namespace tatter::cli {
namespace {

using Shared = JPH::SoftBodySharedSettings;

class OneLayer final : public JPH::BroadPhaseLayerInterface {
public:
    JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
        return JPH::BroadPhaseLayer(0);
    }
};

// Yarns do not stretch. A diagonal spring of stiffness G gives a square cell the shear modulus G.
Shared::VertexAttributes attributes_of(const JoltSettings& settings) {
    constexpr float absent = std::numeric_limits<float>::max();
    constexpr std::array shears = {absent, static_cast<float>(1 / swing::shear), 0.0f};
    constexpr std::array bends = {absent, static_cast<float>(1 / swing::shear),
                                  static_cast<float>(1 / swing::bending)};
    return {0, shears[static_cast<int>(settings.shear)], bends[static_cast<int>(settings.bend)],
            static_cast<Shared::ELRAType>(settings.tethers), settings.tether_slack};
}

JPH::Ref<Shared> weave(int side, const JoltSettings& settings) {
    const JPH::Ref<Shared> cloth = new Shared;
    const float span = 1.0f / static_cast<float>(side - 1);
    const auto width = [&](int place) { return place % (side - 1) == 0 ? span / 2 : span; };
    const auto coordinate = [&](int place) { return (static_cast<float>(place) * span) - 0.5f; };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool pinned = y == side - 1 && x % (side - 1) == 0;
            const float mass = static_cast<float>(swing::areal_density) * width(x) * width(y);
            cloth->mVertices.emplace_back(JPH::Float3(coordinate(x), coordinate(y), 0),
                                          JPH::Float3(0, 0, 0), pinned ? 0 : 1 / mass);
        }
    }
    for (int y = 0; y + 1 < side; ++y) {
        for (int x = 0; x + 1 < side; ++x) {
            const int node = (y * side) + x;
            cloth->AddFace(Shared::Face(node, node + 1, node + side + 1));
            cloth->AddFace(Shared::Face(node, node + side + 1, node + side));
        }
    }
    const Shared::VertexAttributes attributes = attributes_of(settings);
    cloth->CreateConstraints(&attributes, 1, static_cast<Shared::EBendType>(settings.bend));
    cloth->Optimize();
    return cloth;
}

class JoltCloth final : public SwingingCloth {
public:
    JoltCloth(int side, int threads, const JoltSettings& settings)
        : jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1) {
        constexpr int few = 16;
        system_.Init(few, 0, few, few, layers_, broad_filter_, pair_filter_);
        system_.SetGravity({0, 0, -9.81f});
        const JPH::Ref<Shared> shared = weave(side, settings);
        JPH::SoftBodyCreationSettings body(shared, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), 0);
        body.mNumIterations = settings.substeps;
        body.mLinearDamping = swing::damping;
        body.mUpdatePosition = false;
        body.mAllowSleeping = false;
        body_ = system_.GetBodyInterface().CreateSoftBody(body);
        system_.GetBodyInterface().AddBody(body_->GetID(), JPH::EActivation::Activate);
    }

    void advance_frame() override { system_.Update(swing::frame, 1, &scratch_, &jobs_); }

    void read(std::vector<Vec3f>& positions) override {
        // NOLINTNEXTLINE(*-static-cast-downcast): as Jolt's manual does, having no RTTI
        const auto* const motion =
            static_cast<JPH::SoftBodyMotionProperties*>(body_->GetMotionProperties());
        for (std::size_t node = 0; const JPH::SoftBodyVertex& vertex : motion->GetVertices()) {
            const JPH::RVec3 at = body_->GetCenterOfMassTransform() * vertex.mPosition;
            positions[node++] = {at.GetX(), at.GetY(), at.GetZ()};
        }
    }

private:
    OneLayer layers_;
    JPH::ObjectVsBroadPhaseLayerFilter broad_filter_;
    JPH::ObjectLayerPairFilter pair_filter_;
    JPH::TempAllocatorImpl scratch_{std::size_t{1} << 24};
    JPH::JobSystemThreadPool jobs_;
    JPH::PhysicsSystem system_;
    JPH::Body* body_ = nullptr;
};

}  // namespace

SwingingCloth* tatter_new_jolt_cloth(int side, int threads, const JoltSettings* settings) {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return new JoltCloth(side, threads, *settings);
}

}  // namespace tatter::cli
