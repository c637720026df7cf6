file(GLOB sources CONFIGURE_DEPENDS *.cpp)
satchel_library(base
  SOURCES ${sources}
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc simdjson::simdjson Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS SATCHEL_VERSION="${PROJECT_VERSION}")
