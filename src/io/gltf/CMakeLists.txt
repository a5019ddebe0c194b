tatter_library(gltf
  SOURCES clip.cpp cloth_track.cpp container.cpp field_tracks.cpp materials.cpp morph.cpp paper_frames.cpp
          paper_track.cpp part.cpp patches.cpp png.cpp setting.cpp strip_track.cpp
  USES tatter_field tatter_maps tatter_scene)
