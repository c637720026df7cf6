include(GNUInstallDirs)

satchel_library(manual SOURCES manual.cpp USES cli)
set_source_files_properties(manual.cpp PROPERTIES COMPILE_DEFINITIONS SATCHEL_VERSION="${PROJECT_VERSION}")
add_executable(print_manual print_manual.cpp)
target_link_libraries(print_manual PRIVATE satchel_manual)
set_target_properties(print_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(OUTPUT satchel.1 satchel.bash _satchel
  COMMAND print_manual > satchel.1
  COMMAND satchel completion bash > satchel.bash
  COMMAND satchel completion zsh > _satchel
  DEPENDS print_manual satchel
  VERBATIM)
add_custom_target(satchel_help ALL DEPENDS satchel.1 satchel.bash _satchel)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(made ${CMAKE_CURRENT_BINARY_DIR})
set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS satchel satcheld)
install(FILES ${made}/satchel.1 satcheld.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/satchel.bash DESTINATION ${data}/bash-completion/completions RENAME satchel)
# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
install(FILES ${made}/_satchel DESTINATION ${data}/zsh/vendor-completions)
install(FILES ${made}/_satchel DESTINATION ${data}/zsh/site-functions)
install(DIRECTORY ../schemas DESTINATION ${data}/satchel
        FILES_MATCHING PATTERN "*.json" PATTERN "*.lua")
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${data}/doc/satchel)
install(DIRECTORY ../docs ../examples DESTINATION ${data}/doc/satchel USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME satchel)
set(CPACK_PACKAGE_CONTACT "Satchel maintainers" CACHE STRING "The package's Maintainer: Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game items, inventory rules and pickups, played without an engine")
set(CPACK_PACKAGE_DESCRIPTION
    "Imports and checks a game's item tables and levels, and plays pickup scenarios.
Has the satchel command, the satcheld daemon, and the C library with its header.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# What linking libsatchel.a needs.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libsimdjson-dev, libsqlite3-dev, libutf8proc-dev")
include(CPack)
