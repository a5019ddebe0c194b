tatter_library(trace SOURCES trace.cpp traced.cpp)
