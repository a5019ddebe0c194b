name: tatter-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  # 4.0 resolves with a binaryen that is too old to link optimized code.
  - emscripten=3.1.58
