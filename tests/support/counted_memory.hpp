// What `new` has done in a program that has counted_memory.cpp, and in its libraries.
#pragma once

namespace tatter::test {

long allocations();
long bytes_held();

}  // namespace tatter::test
