// Code 128 barcodes (ISO/IEC 15417).
#pragma once

#include <string_view>
#include <vector>

namespace tatter::paint {

// An even number of decimal digits in code set C, as modules that are true where dark. The quiet
// zones are included.
std::vector<bool> code128(std::string_view digits);

}  // namespace tatter::paint
