file(STRINGS include/descry/abi.hpp abi REGEX "abi_version = [0-9]+")
string(REGEX REPLACE ".*= ([0-9]+).*" "\\1" abi "${abi}")

descry_glob(sources src)
add_library(descry_sdk SHARED ${sources})
add_library(Descry::sdk ALIAS descry_sdk)
set_target_properties(descry_sdk PROPERTIES SOVERSION ${abi} EXPORT_NAME sdk)
target_compile_features(descry_sdk PUBLIC cxx_std_20)
target_compile_options(descry_sdk PRIVATE -fno-semantic-interposition)
target_include_directories(descry_sdk
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
target_link_libraries(descry_sdk PRIVATE Descry::xxhash Eigen3::Eigen fmt::fmt hwy::hwy TBB::tbb)
