# The layout is fixed, since the library finds its plugins and pipelines from where it lies.

include(CMakePackageConfigHelpers)

install(TARGETS descry_sdk descry descry_cli EXPORT Descry
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY sdk/include/ DESTINATION include)
install(DIRECTORY pipelines sdk/examples sdk/template DESTINATION share/descry)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man ${PROJECT_BINARY_DIR}/share/bash-completion
        DESTINATION share)
install(FILES LICENSE DESTINATION share/doc/descry RENAME copyright)
install(DIRECTORY docs DESTINATION share/doc/descry)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/descry)

# The CMake package, also in the build tree, so that plugins can be built without installing.
set(package lib/cmake/Descry)
set(built ${PROJECT_BINARY_DIR}/${package})
foreach(file DescryConfig.cmake DescryPlugin.cmake)
  configure_file(sdk/cmake/${file} ${built}/${file} COPYONLY)
endforeach()
write_basic_package_version_file(${built}/DescryConfigVersion.cmake COMPATIBILITY SameMinorVersion)
export(EXPORT Descry NAMESPACE Descry:: FILE ${built}/DescryTargets.cmake)
install(EXPORT Descry NAMESPACE Descry:: FILE DescryTargets.cmake DESTINATION ${package})
install(FILES ${built}/DescryConfig.cmake ${built}/DescryConfigVersion.cmake
              ${built}/DescryPlugin.cmake DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME descry)
  set(CPACK_PACKAGE_CONTACT "The Descry project")
  set(CPACK_PACKAGE_DESCRIPTION
      "Pipelines of point cloud descriptors and classifiers, written in YAML,\n\
with the headers and the CMake package for plugins and for embedding.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.20), g++ (>= 4:12), make")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, libpcl-dev")
  include(CPack)
endif()
