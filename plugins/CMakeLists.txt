# Builds the folder NAME into one plugin, linked with any further libraries given.
function(descry_builtin_plugin name)
  descry_glob(sources ${name})
  set(target descry_${name})
  descry_add_plugin(${target} ${sources})
  target_include_directories(${target} PRIVATE ${name})
  target_compile_definitions(${target} PRIVATE DESCRY_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${target} PRIVATE Eigen3::Eigen fmt::fmt hwy::hwy ${ARGN})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/descry/plugins)
  add_dependencies(descry_plugins ${target})
endfunction()

descry_builtin_plugin(sources Descry::lzf PNG::PNG)
descry_builtin_plugin(filters)
descry_builtin_plugin(aligners)
descry_builtin_plugin(keypoints)
descry_builtin_plugin(descriptors)
descry_builtin_plugin(codebooks)
descry_builtin_plugin(classifiers)

if(DESCRY_WITH_PCL)
  include(pcl/Plugin.cmake)
endif()

# Each is installed where it lies in the build tree.
get_directory_property(targets BUILDSYSTEM_TARGETS)
foreach(target IN LISTS targets)
  get_target_property(folder ${target} LIBRARY_OUTPUT_DIRECTORY)
  file(RELATIVE_PATH destination ${PROJECT_BINARY_DIR} ${folder})
  file(RELATIVE_PATH libraries ${folder} ${PROJECT_BINARY_DIR}/lib)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${libraries})
  install(TARGETS ${target} LIBRARY DESTINATION ${destination})
endforeach()
