name: tatter
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Building
  - cxx-compiler=2.0
  - gxx=15
  - sysroot_linux-64=2.34
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - mold=2.40
  - patchelf=0.19
  # Libraries
  - libhwy=1.4
  - nlohmann_json=3.12
  - cli11=2.7
  - libpng=1.6
  - zlib=1.3
  # Pictures and text on sheets
  - libjpeg-turbo=3.2
  - libwebp-base=1.6
  - libexif=0.6
  - lcms2=2.19
  - freetype=2.14
  - harfbuzz=14
  - icu=78
  - fontconfig=2.18
  - font-ttf-noto=20201206
  - font-ttf-noto-cjk=2.004
  - font-ttf-dejavu=2.37
  # WebGPU: the header that matches this wgpu-native, and a software driver
  - wgpu-native=27
  - webgpu-headers=0.0.0.2024.11.12
  - mesa-lavapipe=26.2
  - libvulkan-loader=1.4
  # The window
  - sdl3=3.4
  # Video: the GPL build has the H.264 encoder, and is run as a separate program
  - ffmpeg=9.0=gpl*
  # The peer that the benchmark measures
  - jolt-physics=5.5
  # Tests and lint; clang-22 holds the built-in headers that clang-tidy needs
  - gtest=1.18
  - nodejs=24
  - pkg-config=0.29
  - zbar=0.23
  - clang-tools=22.1.0
  - clang-22=22.1.0
