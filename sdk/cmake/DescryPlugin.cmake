# descry_add_plugin(NAME SOURCE... [TEST SOURCE...]) builds the plugin NAME.so.
# The sources after TEST make the program NAME_test, with assertions on, which CTest runs.
function(descry_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" TEST)
  add_library(${name} MODULE ${given_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE Descry::sdk)
  # With no build type, a plugin would be timed unoptimised beside the built-in stages.
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O2>)
  target_link_options(${name} PRIVATE LINKER:--no-undefined)
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

  if(given_TEST)
    add_executable(${name}_test ${given_TEST})
    target_link_libraries(${name}_test PRIVATE $<TARGET_PROPERTY:${name},LINK_LIBRARIES>)
    target_compile_options(${name}_test PRIVATE -UNDEBUG)
    cmake_language(DEFER CALL enable_testing)  # It has no effect inside a function.
    add_test(NAME ${name} COMMAND ${name}_test)
  endif()
endfunction()
