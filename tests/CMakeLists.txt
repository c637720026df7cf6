find_package(GTest REQUIRED)
include(GoogleTest)

satchel_library(test_support SOURCES support.cpp USES protocol PRIVATE GTest::gtest)

file(GLOB units CONFIGURE_DEPENDS */*_test.cpp)
add_executable(satchel_tests ${units})
target_link_libraries(satchel_tests PRIVATE satchel_conformance satchel_experiment
                      satchel_test_support GTest::gtest_main)
target_precompile_headers(satchel_tests PRIVATE <gtest/gtest.h> support.h)
set_target_properties(satchel_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
gtest_discover_tests(satchel_tests DISCOVERY_MODE PRE_TEST)

add_test(NAME scenarios COMMAND satchel test ${CMAKE_CURRENT_SOURCE_DIR}/scenarios ${PROJECT_SOURCE_DIR}/examples)
add_test(NAME generated_files COMMAND satchel_generate ${PROJECT_SOURCE_DIR} --check)
add_test(NAME example_exports COMMAND ${PROJECT_SOURCE_DIR}/examples/export.sh $<TARGET_FILE:satchel> --check)

# For tests that need targets of their own.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(file ${folders})
  get_filename_component(folder ${file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# Debian's own interpreter first, because that is where its packages install their modules.
find_program(SATCHEL_PYTHON python3 HINTS /usr/bin)
file(GLOB suites CONFIGURE_DEPENDS e2e/test_*.py)
foreach(suite ${suites})
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME e2e.${name} COMMAND ${SATCHEL_PYTHON} -B -m pytest -q -p no:cacheprovider ${suite})
  set_tests_properties(e2e.${name} PROPERTIES ENVIRONMENT SATCHEL_BIN=$<TARGET_FILE_DIR:satchel> TIMEOUT 600)
endforeach()

add_executable(frames EXCLUDE_FROM_ALL bench/frames.cpp)
target_link_libraries(frames PRIVATE Satchel::shared fmt::fmt)
set_target_properties(frames PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_library(BOX2D_LIBRARY box2d)
if(BOX2D_LIBRARY)
  add_executable(box2d_peer EXCLUDE_FROM_ALL bench/box2d_peer.cpp)
  target_link_libraries(box2d_peer PRIVATE ${BOX2D_LIBRARY})
  set_target_properties(box2d_peer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
