satchel_library(base
  SOURCES decimal.cpp error.cpp fields.cpp file_source.cpp files.cpp free_value.cpp
          hand_kept_json.cpp hash.cpp json.cpp json_writer.cpp locator.cpp number.cpp parallel.cpp
          random.cpp scalars.cpp schema.cpp socket.cpp system.cpp text.cpp unicode.cpp value.cpp
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc simdjson::simdjson Threads::Threads)
