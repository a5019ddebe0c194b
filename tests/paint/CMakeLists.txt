find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
tatter_test(paint
  SOURCES artwork_test.cpp color_test.cpp encoders.cpp fonts_test.cpp formats_test.cpp
          receipt_test.cpp sources_test.cpp text_test.cpp wash_test.cpp
  USES tatter_paint JPEG::JPEG PNG::PNG)
tatter_link_found(paint_test lcms2 webp webpmux zbar)
target_compile_options(paint_test PRIVATE -Og)
