// What the program says and clears away when it cannot go on.
#pragma once

#include <string_view>

namespace tatter::cli {

// Prints it as one line, whatever a file's name or a library has put in it.
void say_last(std::string_view message);

// For a process about to die: stops its encoders, and removes the files that it has not finished.
// Returns whether there were any.
bool abandon_work();

// Call it before a graphics device is opened. From then on, a device that is lost ends the program
// with one line and status 1, and a driver that crashes leaves no unfinished file.
void watch_graphics_driver();

}  // namespace tatter::cli
