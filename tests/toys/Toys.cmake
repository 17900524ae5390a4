# Plugins for the framework's tests: the toy stages, and libraries to be refused.
function(descry_toy name source)
  descry_add_plugin(${name} toys/${source})
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/toys)
  add_dependencies(test_framework ${name})
  add_dependencies(test_report ${name})
endfunction()

descry_toy(toys toys.cpp)
descry_toy(not_a_plugin refused.cpp)
descry_toy(missing_symbol refused.cpp MISSING_SYMBOL)
set_property(TARGET missing_symbol PROPERTY LINK_OPTIONS)
