# The parts of PCL that benchmarks call directly, as peers.
if(DESCRY_WITH_PCL)
  descry_find_pcl(io io_ply)
  foreach(name common features filters io io_ply kdtree octree sample_consensus search segmentation)
    target_link_libraries(benchmarks PRIVATE Descry::pcl_${name})
  endforeach()
  target_link_options(benchmarks PRIVATE LINKER:--as-needed)
endif()
