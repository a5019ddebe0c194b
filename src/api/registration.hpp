// What all that a host registers has in common (extend.cpp).
#pragma once

#include <tatter/extend.h>

#include "api/context.hpp"
#include "scene/extensions.hpp"
#include "scene/value.hpp"
#include "shape/custom.hpp"

namespace tatter::api {

// `taken` are the kinds of the key that will name it.
shape::CustomType custom_type(const char* name, const char* help, const tt_option* options,
                              std::size_t option_count, const schema::Keys& taken);

// A copy of the context's, to be added to and then put in their place.
std::shared_ptr<Extensions> copied_extensions(const tt_context& tt);

}  // namespace tatter::api
