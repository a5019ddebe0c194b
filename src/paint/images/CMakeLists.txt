tatter_library(images SOURCES maps.cpp USES tatter_color tatter_scene)
if(EMSCRIPTEN)
  return()
endif()

find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
target_sources(tatter_images PRIVATE
  jpeg.cpp orientation.cpp png.cpp profile.cpp read_image.cpp source.cpp webp.cpp)
target_link_libraries(tatter_images PRIVATE PNG::PNG JPEG::JPEG)
tatter_link_found(tatter_images exif lcms2 webp webpdemux)
