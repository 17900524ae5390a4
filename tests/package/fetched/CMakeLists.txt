# A project that takes Descry in through FetchContent, from DESCRY_URL at DESCRY_TAG.
cmake_minimum_required(VERSION 3.25)
project(fetched CXX)

include(FetchContent)
FetchContent_Declare(Descry GIT_REPOSITORY ${DESCRY_URL} GIT_TAG ${DESCRY_TAG})
FetchContent_MakeAvailable(Descry)

add_executable(features features.cpp)
target_link_libraries(features PRIVATE Descry::descry)
descry_add_plugin(height_profile
                  ${descry_SOURCE_DIR}/sdk/examples/global-descriptor/height_profile.cpp)
