# PCL's own CMake package is passed by: it searches for VTK and Qt, which is slow, and it may add
# -march flags, which change Eigen's allocator.
find_path(PCL_INCLUDE_DIR pcl/pcl_config.h REQUIRED
          PATH_SUFFIXES pcl-1.17 pcl-1.16 pcl-1.15 pcl-1.14 pcl-1.13)

# Makes the target Descry::pcl_NAME for each name.
function(descry_find_pcl)
  foreach(name IN LISTS ARGN)
    find_library(PCL_${name}_LIBRARY pcl_${name} REQUIRED)
    add_library(Descry::pcl_${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(Descry::pcl_${name} PROPERTIES
      IMPORTED_LOCATION ${PCL_${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${PCL_INCLUDE_DIR})
    target_link_libraries(Descry::pcl_${name} INTERFACE Boost::headers Eigen3::Eigen)
  endforeach()
endfunction()

set(libraries common features filters kdtree keypoints octree sample_consensus search segmentation
              surface)
descry_find_pcl(${libraries})
list(TRANSFORM libraries PREPEND Descry::pcl_)

descry_builtin_plugin(pcl ${libraries})
target_link_options(descry_pcl PRIVATE LINKER:--as-needed)
set_target_properties(descry_pcl PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/descry/plugins/on-demand)
