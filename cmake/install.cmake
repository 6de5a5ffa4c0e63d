include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# A project that includes this one needs the shared library beside its own programs, and no more.
if(NOT PROJECT_IS_TOP_LEVEL)
  install(TARGETS nimsweep_library LIBRARY NAMELINK_SKIP)
  return()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nimsweep)
install(TARGETS nimsweep_library EXPORT nimsweep INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/nimsweep TYPE INCLUDE)
install(EXPORT nimsweep NAMESPACE nimsweep:: FILE nimsweepConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(nimsweepConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/nimsweepConfigVersion.cmake DESTINATION ${package_folder})

# The pages keep their places, so that the links between them work.
install(FILES README.md LICENSE CITATION.cff TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright) # Debian's name for it.
install(FILES analysis/dawsonword.ipynb DESTINATION ${CMAKE_INSTALL_DOCDIR}/analysis)
install(DIRECTORY docs results TYPE DOC PATTERN runs EXCLUDE)

if(NIMSWEEP_PROGRAM)
  install(TARGETS nimsweep)
  install(DIRECTORY configs DESTINATION ${CMAKE_INSTALL_DATADIR}/nimsweep)
  install(FILES ${PROJECT_BINARY_DIR}/cli/nimsweep.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/cli/nimsweep.bash RENAME nimsweep
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  add_custom_target(installable)
  add_dependencies(installable nimsweep nimsweep_library nimsweep_manual)
endif()
