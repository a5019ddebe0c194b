// What the engine asks of its page; page.js answers. Text is UTF-8, and ends with a zero. A call
// that answers with bytes returns how many there are, and page_take then copies them.
#pragma once

#include <cstdint>

extern "C" {

void page_take(void* destination);

// Offsets of four bytes each.
int page_boundaries(const char* text, bool lines);
bool page_is_right_to_left(const char* text);
int page_language(const char* text);
int page_capitals(const char* text);

void page_set_type(const char* font, double size, double weight, double tracking,
                   bool right_to_left, const char* language);
double page_cap_height();
double page_measure(const char* text);
void page_draw(const char* text, double left, double baseline, int width, int height,
               std::uint8_t* coverage);

// UTF-8, from UTF-16 that starts with its byte order mark.
int page_narrow(const char* bytes, int size);

// On failure these two return minus the length of the reason.
int page_file(const char* path);
int page_picture(const char* source, const char* folder, int* width);
}
