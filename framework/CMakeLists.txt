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
