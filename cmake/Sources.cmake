# Sets VARIABLE to the sources under the given folders, so that a new file needs no list edited.
function(descry_glob variable)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  # A Highway kernel includes itself once for each instruction set, so it must stand alone.
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "_kernels?\\.cpp$")
  set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()
