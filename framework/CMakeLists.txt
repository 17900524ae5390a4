descry_glob(sources pipeline registry plan runtime store evaluation report embed)
add_library(descry SHARED ${sources})
add_library(Descry::descry ALIAS descry)
set_target_properties(descry PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(descry PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(descry PRIVATE BOOST_DLL_USE_STD_FS DESCRY_VERSION="${PROJECT_VERSION}")
# The time goes to the stages; here the compiler's time counts for more.
target_compile_options(descry PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(descry
  PUBLIC Descry::sdk
  PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json TBB::tbb yaml-cpp::yaml-cpp
          ${CMAKE_DL_LIBS})
include(report/Report.cmake)

# The library with its own headers, which only the program and the tests see.
add_library(descry_internals INTERFACE)
target_include_directories(descry_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(descry_internals INTERFACE descry)

descry_glob(sources cli)
add_executable(descry_cli ${sources})
add_executable(Descry::cli ALIAS descry_cli)
set_target_properties(descry_cli PROPERTIES OUTPUT_NAME descry EXPORT_NAME cli)
target_compile_definitions(descry_cli PRIVATE DESCRY_VERSION="${PROJECT_VERSION}")
target_compile_options(descry_cli PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(descry_cli
  PRIVATE descry_internals Boost::headers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
add_dependencies(descry_cli descry_plugins)
if(NOT PROJECT_IS_TOP_LEVEL)  # A program that links the library also needs the stages.
  add_dependencies(descry descry_plugins)
endif()

set(share ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${share}/man/man1 ${share}/bash-completion/completions)
add_custom_command(TARGET descry_cli POST_BUILD
  COMMAND descry_cli manual > ${share}/man/man1/descry.1
  COMMAND descry_cli completion > ${share}/bash-completion/completions/descry)
