cmake_minimum_required(VERSION 3.25)
project(Descry VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Describes and classifies 3-D point clouds")

option(DESCRY_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(DESCRY_WITH_PCL "Build the plugin of stages that link PCL" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  add_compile_options(-Wno-restrict)  # GCC bug 105329: false alarms inside std::string.
endif()

# Most of the time to compile a file goes to the headers that it shares with its neighbours.
option(DESCRY_UNITY "Compile a dozen files at a time: quicker in all, slower for one edit" ON)
set(CMAKE_UNITY_BUILD ${DESCRY_UNITY})
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
endif()
if(DESCRY_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage)  # It takes each included source for a header.
endif()

# The build tree is laid out as the installed one, so the program finds its parts in the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/descry)
foreach(folder pipelines sdk/examples sdk/template)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/descry/${name}
       SYMBOLIC)
endforeach()
# Each installed file finds lib/ from its own place, so that the tree can be moved.
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(cmake/Dependencies.cmake)
include(cmake/Sources.cmake)
include(sdk/cmake/DescryPlugin.cmake)

add_custom_target(descry_plugins)
add_subdirectory(sdk)
add_subdirectory(framework)
add_subdirectory(plugins)
include(cmake/Install.cmake)
if(DESCRY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
