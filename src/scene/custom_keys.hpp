// The keys of the deformers and behaviors that a host has registered.
#pragma once

#include "scene/extensions.hpp"
#include "scene/key.hpp"
#include "shape/custom.hpp"

namespace tatter::schema {

// All registered types share one alternative of their variant, and differ in its `type`.
template <class Custom, class Variant>
class CustomStandIn final : public StandIn {
public:
    CustomStandIn(Variant& field, decltype(Custom::type) type) : field_(&field), value_{type} {
        CustomStandIn::reset();
    }

    Keys keys() {
        Keys keys;
        for (const shape::CustomOption& option : value_.type->options) {
            keys.push_back(number(option.name.c_str(), &value_.options[keys.size()], "",
                                  {option.low, option.high}, option.help.c_str()));
        }
        return keys;
    }

    void reset() override {
        std::ranges::transform(value_.type->options, value_.options.begin(),
                               &shape::CustomOption::initial);
    }

    bool fetch(std::size_t /*index*/) override {
        const Custom* const found = std::get_if<Custom>(field_);
        if (found == nullptr || found->type != value_.type) return false;
        value_ = *found;
        return true;
    }

    void store() override { *field_ = value_; }
    void clear() override {}

private:
    Variant* field_;
    Custom value_;
};

}  // namespace tatter::schema
