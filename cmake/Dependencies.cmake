find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(yaml-cpp REQUIRED)

# Makes the target Descry::NAME for a library that ships no CMake package.
function(descry_find_library name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES lib${name} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(Descry::${name} UNKNOWN IMPORTED)
  set_target_properties(Descry::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

descry_find_library(lzf lzf.h)
descry_find_library(xxhash xxhash.h)

if(NOT TARGET yaml-cpp::yaml-cpp)  # Before version 0.8.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
