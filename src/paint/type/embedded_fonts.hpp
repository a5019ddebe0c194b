// The fonts inside the program, which stand for CSS's generic families on every machine.
#pragma once

#include <cstdint>
#include <string_view>

namespace tatter::paint {

enum class Genre : std::uint8_t { serif, sans, mono };

std::string_view embedded_font(Genre genre);

}  // namespace tatter::paint
