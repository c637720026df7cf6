set_source_files_properties(event_coverage_test.cpp TARGET_DIRECTORY satchel_tests
                            PROPERTIES COMPILE_DEFINITIONS SCENARIOS="${PROJECT_SOURCE_DIR}/tests/scenarios")
