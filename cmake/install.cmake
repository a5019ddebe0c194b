# What `cmake --install` puts in a prefix. Nothing in it names that prefix, so it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tatter)
set(data_folder ${CMAKE_INSTALL_DATADIR}/tatter)

set(installed tatter_shared)
if(TATTER_PROGRAM)
  list(APPEND installed tatter)
  install(TARGETS tatter)
endif()
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE libraries_from_programs)
set_target_properties(${installed} PROPERTIES
  INSTALL_RPATH "$ORIGIN;$ORIGIN/${libraries_from_programs}"
  INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS tatter_shared EXPORT tatter)
install(DIRECTORY include/tatter TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN *.hpp)
install(DIRECTORY presets schemas DESTINATION ${data_folder})
install(FILES LICENSE NOTICE.md TYPE DOC)

install(EXPORT tatter NAMESPACE tatter:: FILE tatter-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(tatter-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/tatter-config-version.cmake DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE prefix_from_pkgconfig)
configure_file(cmake/tatter.pc.in tatter.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tatter.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
