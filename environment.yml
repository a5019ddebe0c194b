name: tatter
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - gxx=15
  - cmake
  - ninja
  - ccache
  - libhwy=1.4
  - nlohmann_json
  - cli11
  - wgpu-native=27
  - webgpu-headers=0.0.0.2024.11.12
  - mesa-lavapipe
  - libvulkan-loader
  - libpng
  - ffmpeg
  - gtest
  - clang-tools=22
