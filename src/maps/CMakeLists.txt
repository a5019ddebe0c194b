tatter_library(maps SOURCES cloth.cpp loom.cpp paper.cpp texels.cpp USES tatter_render_plain tatter_sheet)
