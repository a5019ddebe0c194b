#include "scene/collider_keys.hpp"

namespace tatter::schema {
namespace {

constexpr Range place = {-1000, 1000};
constexpr Range extent = {1e-5, 1000};

// Every type of collider has the same fields, so only the type itself is stored and fetched.
class OfType final : public StandIn {
public:
    OfType(ColliderType& field, ColliderType type) : field_(&field), type_(type) {}

    void reset() override {}
    bool fetch(std::size_t /*index*/) override { return *field_ == type_; }
    void store() override { *field_ = type_; }
    void clear() override {}

private:
    ColliderType* field_;
    ColliderType type_;
};

Key collider_key(ColliderSpec& solid) {
    const auto of_type = [&](const char* name, ColliderType type, const char* help, Keys keys) {
        return Kind{group(name, std::move(keys), help), std::make_shared<OfType>(solid.type, type)};
    };
    const Key radius = number("radius", &solid.radius, "m", extent, "Its radius.");
    return typed(
        "",
        {
            of_type("plane", ColliderType::plane, "Everything behind a plane is solid.",
                    {number("normal", solid.normal, "", place,
                            "Points to the free side. It may have any length but zero.")}),
            of_type("sphere", ColliderType::sphere, "A ball.", {radius}),
            of_type("capsule", ColliderType::capsule, "A rod with round ends.",
                    {number("from", solid.from, "m", place, "One end of its axis, from `point`."),
                     number("to", solid.to, "m", place, "The other end, from `point`."), radius}),
            of_type("box", ColliderType::box, "A block with sharp edges.",
                    {number("size", solid.size, "m", extent, "Its whole sides along x, y and z."),
                     number("rotation", solid.rotation, "degrees", {-360, 360},
                            "Turns about the world's x, then y, then z.")}),
        },
        {
            also_named("center", number("point", solid.point, "m", place,
                                        "A point of a plane, the centre of a sphere or a box, or "
                                        "the origin of a capsule's ends.")),
            number("friction", &solid.friction, "", {0, 10},
                   "Coefficient of friction of a sheet on it."),
            path("path", solid.path, {0, limits::seconds}, place,
                 "Scene times and world offsets, joined by straight lines from no offset at time "
                 "0."),
            flag("visible", solid.visible, "False leaves it out of pictures."),
            color("color", solid.color, "Its colour in pictures."),
        },
        "");
}

}  // namespace

Key colliders_key(std::vector<ColliderSpec>& colliders) {
    return list("colliders", values(colliders, collider_key), 0, limits::colliders,
                "Solids that simulated sheets cannot enter.");
}

}  // namespace tatter::schema
