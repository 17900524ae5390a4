# One program for every parser, from just the sources that they need. run.sh builds it with Clang.
option(DESCRY_FUZZ "Build the fuzzer" OFF)
if(DESCRY_FUZZ)
  descry_glob(readers ${PROJECT_SOURCE_DIR}/plugins/sources/readers)
  set(others
    framework/pipeline/yaml plugins/sources/listing/listing plugins/sources/listing/manifest
    plugins/sources/washington sdk/src/depth_image sdk/src/files sdk/src/random sdk/src/sample
    sdk/src/setting sdk/src/text sdk/src/values)
  list(TRANSFORM others REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1.cpp")
  add_executable(fuzzer fuzz/fuzzer.cpp ${readers} ${others})
  target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/framework
    ${PROJECT_SOURCE_DIR}/plugins/sources ${PROJECT_SOURCE_DIR}/sdk/include)
  target_link_libraries(fuzzer PRIVATE Descry::lzf fmt::fmt PNG::PNG yaml-cpp::yaml-cpp)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(fuzzer PRIVATE ${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  target_link_options(fuzzer PRIVATE ${sanitizers})
endif()
