include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

satchel_layer(capi USES protocol)

satchel_layers_below(satchel_capi)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)

# Both libraries are one object: the C interface, what it needs of the layers, and Lua, with every
# other symbol made local. So a game's own Lua, fmt or nlohmann/json never meets ours, even in a
# static link. wrapped_symbols.cpp gives the reason for each --wrap.
find_library(LUA_ARCHIVE liblua5.4-c++.a HINTS ${lua_LIBRARY_DIRS} REQUIRED)
find_program(GNU_LINKER NAMES ld.bfd ld REQUIRED)  # With Clang, CMake picks lld, which lacks these options.
add_custom_command(OUTPUT libsatchel.o
  COMMAND ${GNU_LINKER} --relocatable --force-group-allocation -o libsatchel.o
          --wrap=stdin --wrap=stdout --wrap=stderr --wrap=localeconv
          --whole-archive $<TARGET_FILE:satchel_capi> --no-whole-archive
          --start-group ${archives} ${LUA_ARCHIVE} --end-group
  # objcopy leaves GCC's unique symbols global unless they are weakened first.
  COMMAND ${CMAKE_NM} --defined-only --extern-only --format=just-symbols libsatchel.o | grep -v ^satchel_ > inner.txt
  COMMAND ${CMAKE_OBJCOPY} --weaken-symbols=inner.txt libsatchel.o
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=satchel_* libsatchel.o
  BYPRODUCTS inner.txt
  DEPENDS satchel_capi ${layers} ${LUA_ARCHIVE}
  VERBATIM)
add_custom_target(satchel_object DEPENDS libsatchel.o)

set(dependencies fmt simdjson sqlite3 utf8proc stdc++ m pthread)

add_library(satchel_shared SHARED libsatchel.o)
target_link_libraries(satchel_shared PRIVATE fmt::fmt simdjson::simdjson SQLite::SQLite3
                      PkgConfig::utf8proc Threads::Threads)
set_target_properties(satchel_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

add_library(satchel_static STATIC libsatchel.o)
target_link_libraries(satchel_static INTERFACE ${dependencies})

foreach(kind shared static)
  add_library(Satchel::${kind} ALIAS satchel_${kind})
  add_dependencies(satchel_${kind} satchel_object)
  target_include_directories(satchel_${kind} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  set_target_properties(satchel_${kind} PROPERTIES
    OUTPUT_NAME satchel EXPORT_NAME ${kind} LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endforeach()

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Satchel)
write_basic_package_version_file(SatchelConfigVersion.cmake COMPATIBILITY SameMajorVersion)

# Relative to the file itself, so that `cmake --install --prefix` works, and so does moving it later.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
           OUTPUT_VARIABLE include_from_lib)
list(JOIN dependencies " -l" static_link_flags)
configure_file(satchel.pc.in satchel.pc @ONLY)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS satchel_shared satchel_static EXPORT Satchel
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES satchel.h TYPE INCLUDE)
# Lua's licence asks that its notice go with every copy, and both libraries hold one.
install(FILES /usr/share/doc/liblua5.4-dev/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/satchel
        RENAME lua-copyright OPTIONAL)
install(EXPORT Satchel NAMESPACE Satchel:: FILE SatchelConfig.cmake DESTINATION ${cmake_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/SatchelConfigVersion.cmake DESTINATION ${cmake_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/satchel.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
