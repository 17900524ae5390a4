descry_glob(sources pipeline registry plan runtime store evaluation report)
add_library(descry SHARED ${sources})
target_include_directories(descry PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_definitions(descry PRIVATE BOOST_DLL_USE_STD_FS DESCRY_VERSION="${PROJECT_VERSION}")
# The time goes to the stages; here the compiler's time counts for more.
target_compile_options(descry PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(descry
  PUBLIC Descry::sdk
  PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json TBB::tbb yaml-cpp::yaml-cpp
          ${CMAKE_DL_LIBS})
include(report/Report.cmake)

descry_glob(sources cli)
add_executable(descry_cli ${sources})
set_target_properties(descry_cli PROPERTIES OUTPUT_NAME descry)
target_compile_definitions(descry_cli PRIVATE DESCRY_VERSION="${PROJECT_VERSION}")
target_compile_options(descry_cli PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(descry_cli
  PRIVATE descry CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
add_dependencies(descry_cli descry_plugins)
