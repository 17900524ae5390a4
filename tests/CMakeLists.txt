find_package(Catch2 REQUIRED)
descry_find_library(svm svm.h)

descry_glob(sources support)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
  DESCRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DESCRY_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC descry_internals fmt::fmt hwy::hwy TBB::tbb
                                          Eigen3::Eigen nlohmann_json::nlohmann_json)

# Builds the tests in FOLDER, linked with any further libraries given, as the program test_NAME.
# Those tagged [data] are a CTest test of their own, which is skipped without DESCRY_SHARED.
function(descry_tests folder)
  descry_glob(sources ${folder})
  if(NOT sources)
    return()
  endif()
  cmake_path(GET folder FILENAME name)
  add_executable(test_${name} ${sources})
  set_target_properties(test_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(test_${name} PRIVATE -O0)  # Halves the time to build them.
  add_dependencies(test_${name} descry_cli)
  target_link_libraries(test_${name} PRIVATE test_support Catch2::Catch2WithMain ${ARGN})
  add_test(NAME ${name} COMMAND test_${name} ~[data])
  foreach(source IN LISTS sources)
    file(STRINGS ${source} tagged REGEX "\\[data\\]")
    if(tagged)
      set(script [=[test -n "$DESCRY_SHARED" || exit 77 && exec "$0" '[data]']=])
      add_test(NAME ${name}.data COMMAND sh -c "${script}" $<TARGET_FILE:test_${name}>)
      set_tests_properties(${name}.data PROPERTIES SKIP_RETURN_CODE 77)
      break()
    endif()
  endforeach()
endfunction()

descry_tests(sdk)
descry_tests(framework)
descry_tests(report)
descry_tests(embed)
include(toys/Toys.cmake)
descry_tests(plugins/sources Descry::lzf PNG::PNG)
descry_tests(plugins/filters)
descry_tests(plugins/aligners)
descry_tests(plugins/keypoints)
descry_tests(plugins/descriptors)
descry_tests(plugins/codebooks)
descry_tests(plugins/classifiers Descry::svm)
if(DESCRY_WITH_PCL)
  descry_tests(plugins/pcl Descry::pcl_common Descry::pcl_features Descry::pcl_filters
               Descry::pcl_kdtree Descry::pcl_search)
endif()

# The installed tree and the docs are tested from outside, by scripts. Debian's Python comes first,
# since it sees Debian's Python packages.
find_program(DESCRY_PYTHON python3 HINTS /usr/bin REQUIRED)
function(descry_script_test name script)
  add_test(NAME ${name}
           COMMAND ${DESCRY_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endfunction()

descry_add_plugin(faulty package/faulty.cpp)
target_compile_options(faulty PRIVATE -O0)
set_target_properties(faulty PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
descry_script_test(package.installed package/installed_test.py)
descry_script_test(package.commands package/commands_test.py)
descry_script_test(docs.pages docs/docs_test.py)
if(DESCRY_WITH_PCL)
  descry_script_test(docs.stages docs/reference_test.py)
endif()

descry_glob(sources benchmarks)
add_executable(benchmarks EXCLUDE_FROM_ALL ${sources})
set_target_properties(benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
                                            OUTPUT_NAME descry_benchmarks)
target_link_libraries(benchmarks PRIVATE test_support Descry::svm)
add_dependencies(benchmarks descry_plugins)
include(benchmarks/Peers.cmake)
include(fuzz/Fuzzers.cmake)
