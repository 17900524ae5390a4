# What the report and the pictures add to the framework's build.

file(GLOB page_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
set(page_source ${CMAKE_CURRENT_BINARY_DIR}/page_parts.cpp)
set(embed ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_LIST_DIR}/page -DOUTPUT=${page_source}
          -P ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)
add_custom_command(OUTPUT ${page_source} COMMAND ${embed}
  DEPENDS ${page_files} ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)
if(NOT EXISTS ${page_source})  # The linter reads the sources of a tree that is never built.
  execute_process(COMMAND ${embed} COMMAND_ERROR_IS_FATAL ANY)
endif()
set_source_files_properties(${page_source} PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(descry PRIVATE ${page_source})
target_link_libraries(descry PRIVATE PNG::PNG)

# Cairo brings twenty libraries with it, so it is loaded only when a PNG picture is written.
find_path(cairo_INCLUDE_DIR cairo.h PATH_SUFFIXES cairo REQUIRED)
find_library(cairo_LIBRARY cairo REQUIRED)
descry_glob(sources canvas)
add_library(descry_canvas MODULE ${sources})
set_target_properties(descry_canvas PROPERTIES
  PREFIX "" OUTPUT_NAME canvas LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/descry)
target_include_directories(descry_canvas
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/sdk/include)
target_include_directories(descry_canvas SYSTEM PRIVATE ${cairo_INCLUDE_DIR})
target_link_libraries(descry_canvas PRIVATE ${cairo_LIBRARY})
# Cairo keeps caches that nothing frees when it is unloaded.
target_link_options(descry_canvas PRIVATE LINKER:-z,nodelete)
add_dependencies(descry_plugins descry_canvas)
install(TARGETS descry_canvas DESTINATION lib/descry)
