// A state, a field's paper and a sheet with a picture each get a copy of what they share with the
// rest. So a small file could ask for any amount of memory, unless these are counted.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "scene/content.hpp"
#include "scene/json_text.hpp"

namespace tatter {

// Each throws a KeyError at `path` once the sum passes its limit.
class Copies {
public:
    void add(std::size_t bytes, std::size_t count, const std::string& path);
    void add_states(std::size_t count, const std::string& path);

private:
    std::size_t bytes_ = 0;
    std::size_t states_ = 0;
};

// Roughly, in memory.
std::size_t bytes_in(const Json& json);
std::size_t bytes_of_back(const Content& content);

// With another subject on its front. It copies the back, but not the old subject.
std::shared_ptr<const Content> with_subject(const Content& content, Subject subject);

}  // namespace tatter
