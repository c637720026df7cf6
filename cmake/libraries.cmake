add_library(satchel_pch OBJECT core/pch.cpp)
target_link_libraries(satchel_pch PRIVATE fmt::fmt)
target_precompile_headers(satchel_pch PRIVATE
  <algorithm> <filesystem> <functional> <map> <memory> <mutex> <optional> <span> <string>
  <unordered_map> <utility> <variant> <vector> <fmt/format.h>)

# Sets `layers` to the layers that a target links to, however indirectly.
function(satchel_layers_below target)
  get_target_property(used ${target} LINK_LIBRARIES)
  string(REGEX MATCHALL "satchel_[a-z_]+" used "${used}")
  foreach(layer ${used})
    get_target_property(type ${layer} TYPE)
    if(type STREQUAL "STATIC_LIBRARY" AND NOT layer IN_LIST layers)
      list(APPEND layers ${layer})
      satchel_layers_below(${layer})
    endif()
  endforeach()
  set(layers ${layers} PARENT_SCOPE)
endfunction()

# Compiles the sources of each folder as one file. Most of the time of a small source goes on the
# templates in its headers, and this way a folder pays for them once. It means that two sources in one
# folder cannot use the same private name.
function(satchel_compile_by_folder target)
  if(NOT SATCHEL_UNITY)
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header, in which an anonymous namespace would be a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# satchel_library(NAME [SOURCES files...] [USES layers...] [PRIVATE other libraries...])
# With no SOURCES, it has every source in and below the current folder.
function(satchel_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES;PRIVATE" ${ARGN})
  if(NOT arg_SOURCES)
    file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  list(TRANSFORM arg_USES PREPEND satchel_)
  add_library(satchel_${name} STATIC ${arg_SOURCES})
  target_include_directories(satchel_${name} PUBLIC ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR})
  target_link_libraries(satchel_${name} PUBLIC fmt::fmt ${arg_USES} PRIVATE ${arg_PRIVATE})
  target_precompile_headers(satchel_${name} REUSE_FROM satchel_pch)
  satchel_compile_by_folder(satchel_${name})
endfunction()

# satchel_layer(NAME ...) is satchel_library for a folder of core. The build fails if the folder
# includes a header of a layer that it does not link to.
function(satchel_layer name)
  satchel_library(${name} ${ARGN})
  set(layers satchel_${name})
  satchel_layers_below(satchel_${name})
  list(TRANSFORM layers REPLACE "^satchel_" "")
  list(JOIN layers "|" allowed)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.h *.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  add_custom_command(OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DALLOWED=${allowed} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${files} ${script}
    COMMENT "Checking the includes of ${name}"
    VERBATIM)
  target_sources(satchel_${name} PRIVATE includes.checked)
endfunction()

# satchel_embed(TARGET FILE NAME) lets TARGET say `#include "NAME"` for FILE's text as a literal.
function(satchel_embed target file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${name} CONTENT [[R"embedded(@text@)embedded"]] @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()

