# What `cmake --install` installs and `cpack` packs.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Debian has an unrelated package `abicheck` with a higher version. Under the same name, apt would
# "upgrade" ours to it.
set(debian_name abicheck-gate)

set(data "${CMAKE_INSTALL_DATADIR}")
set(config_dir "${data}/cmake/abicheck")
install(TARGETS abicheck EXPORT abicheckTargets)
install(EXPORT abicheckTargets NAMESPACE abicheck:: DESTINATION "${config_dir}")
# What is written against one release works with every later one.
write_basic_package_version_file(abicheckConfigVersion.cmake
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES scripts/cmake/abicheckConfig.cmake scripts/cmake/AbicheckTests.cmake
    "${PROJECT_BINARY_DIR}/abicheckConfigVersion.cmake" DESTINATION "${config_dir}")

install(FILES docs/abicheck.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES scripts/completion/abicheck.bash
    DESTINATION "${data}/bash-completion/completions" RENAME abicheck)
# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
foreach(folder site-functions vendor-completions)
    install(FILES scripts/completion/abicheck.zsh DESTINATION "${data}/zsh/${folder}" RENAME _abicheck)
endforeach()
install(DIRECTORY abi/ DESTINATION "${data}/abicheck")
install(DIRECTORY docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}" PATTERN abicheck.1 EXCLUDE)

file(READ docs/LICENSE own_licence)
file(READ docs/LICENSE-THIRD-PARTY other_licences)
file(WRITE "${PROJECT_BINARY_DIR}/copyright" "${own_licence}\n\n${other_licences}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/LICENSE docs/LICENSE-THIRD-PARTY)
install(FILES "${PROJECT_BINARY_DIR}/copyright" DESTINATION "${data}/doc/${debian_name}")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME
    "abicheck-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "abicheck maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "abicheck compares a library's headers, copied declarations, baselines and
compiled types, and says whether old clients will still run. It is unrelated
to the Debian package and the PyPI project that are also called abicheck.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/docs/LICENSE")
set(CPACK_DEBIAN_PACKAGE_NAME ${debian_name})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
# Both packages own /usr/bin/abicheck.
set(CPACK_DEBIAN_PACKAGE_CONFLICTS abicheck)
set(CPACK_DEBIAN_PACKAGE_REPLACES abicheck)
include(CPack)
