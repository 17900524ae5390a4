# Descry's dependencies from conda-forge, for machines without root or Debian. See README.md.
name: descry
channels: [conda-forge]
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - cairo
  - catch2>=3
  - cli11
  - eigen
  - fmt
  - libboost-devel
  - libhwy
  - liblzf
  - libpng
  - libsvm
  - nlohmann_json
  - pcl=1.15
  - tbb-devel
  - xxhash
  - yaml-cpp
  - zlib
