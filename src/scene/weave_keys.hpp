// The keys that say how a cloth is woven, and from which threads.
#pragma once

#include <string>

#include "scene/key.hpp"

namespace tatter::schema {

// Reading it sets many other fields, so it comes before their keys.
Key draft_key(MaterialSpec& material, const std::string& folder);
Keys drawdown_keys(MaterialSpec& material);
Keys thread_keys(ThreadsSpec& threads);

// Reading it also sets the amount to 1.
Key wear_image_key(WearSpec& wear, const std::string& folder);

// The rules that tie these keys together. `path` is that of the sheet.
void check_woven(const SheetSpec& sheet, const std::string& path);

}  // namespace tatter::schema
