tatter_library(render_props SOURCES prop_layer.cpp USES tatter_render_layer tatter_color)
tatter_embed(tatter_render_props props_wgsl props.wgsl)
