tatter_library(strip
  SOURCES chain.cpp contacts.cpp curve.cpp measures.cpp near_pairs.cpp roll.cpp strip.cpp
          surface.cpp system.cpp)
