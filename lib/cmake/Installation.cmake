# What cmake --install copies, and the Debian package that cpack makes of it.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/everypath")

install(TARGETS everypath EXPORT everypathTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY lib/everypath TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp")
install(EXPORT everypathTargets NAMESPACE everypath:: DESTINATION "${package_folder}")
write_basic_package_version_file(everypathConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES lib/cmake/everypathConfig.cmake lib/cmake/FindFLINT.cmake "${PROJECT_BINARY_DIR}/everypathConfigVersion.cmake"
  DESTINATION "${package_folder}")

if(TARGET everypath_program)
  set(private_folder "${CMAKE_INSTALL_LIBDIR}/everypath")
  install(TARGETS everypath_program)
  # Side by side, so that the links between them work.
  install(FILES README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/everypath")
  install(DIRECTORY cases docs DESTINATION "${CMAKE_INSTALL_DATADIR}/everypath")
  if(TARGET everypath_mpi)
    install(TARGETS everypath_mpi DESTINATION "${private_folder}")
    set_target_properties(everypath_mpi PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
  endif()

  # A compiler from outside the system has a newer runtime than the system's packages can promise.
  foreach(runtime libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${runtime} OUTPUT_VARIABLE path
      OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(IS_ABSOLUTE "${path}")
      file(REAL_PATH "${path}" path)
      if(NOT path MATCHES "^(/usr)?/lib")
        install(FILES "${path}" DESTINATION "${private_folder}" RENAME ${runtime})
      endif()
    endif()
  endforeach()

  # One search path serves both places. CMake pads a path that it must rewrite with empty entries, which mean the current folder.
  file(RELATIVE_PATH to_private "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/everypath")
  set_target_properties(everypath_program PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/${to_private}" BUILD_WITH_INSTALL_RPATH ON)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The everypath project")
  set(CPACK_PACKAGE_DESCRIPTION "It runs a stochastic method on every path of its noise, and proves or refutes claims about it.
The package holds the program, the C++ library and the example cases.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  # What the program loads is found by dpkg-shlibdeps. These are what a user of the library compiles against.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost-dev (>= 1.74), libflint-dev, libgmp-dev, libmpfr-dev, libtbb-dev")
  if(CALCIUM_LIBRARY)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libflint-arb-dev, libantic-dev, libcalcium-dev")
  endif()
  include(CPack)
endif()
