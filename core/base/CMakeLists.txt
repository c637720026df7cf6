satchel_layer(base
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc simdjson::simdjson Threads::Threads)
target_compile_definitions(satchel_base PRIVATE SATCHEL_VERSION="${PROJECT_VERSION}")
