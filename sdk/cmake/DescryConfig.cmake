# Gives Descry::sdk and descry_add_plugin for plugins, Descry::descry for programs that embed
# Descry, and Descry::cli, the program. Their headers need only the standard library.
include(${CMAKE_CURRENT_LIST_DIR}/DescryTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/DescryPlugin.cmake)
