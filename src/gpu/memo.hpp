// Lets equal descriptions share one object.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "gpu/resources.hpp"

namespace tatter::gpu {

// It keeps nothing alive.
class Memo {
public:
    template <class Make>
    Handle find_or(std::string description, const Make& make) {
        std::erase_if(made_, [](const auto& entry) { return entry.second.expired(); });
        std::weak_ptr<void>& known = made_[std::move(description)];
        if (!known.expired()) return {known.lock()};
        Handle fresh = make();
        known = fresh.native;
        return fresh;
    }

private:
    std::map<std::string, std::weak_ptr<void>> made_;
};

}  // namespace tatter::gpu
