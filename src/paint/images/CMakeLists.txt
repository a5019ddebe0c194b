find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)

tatter_library(images
  SOURCES jpeg.cpp maps.cpp orientation.cpp png.cpp profile.cpp read_image.cpp source.cpp webp.cpp
  USES tatter_color tatter_scene)
target_link_libraries(tatter_images PRIVATE PNG::PNG JPEG::JPEG)
tatter_link_found(tatter_images exif lcms2 webp webpdemux)
