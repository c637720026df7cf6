satchel_library(base
  SOURCES decimal.cpp error.cpp fields.cpp file_source.cpp files.cpp free_value.cpp hash.cpp json.cpp
          json_writer.cpp locator.cpp number.cpp parallel.cpp random.cpp scalars.cpp schema.cpp
          socket.cpp system.cpp text.cpp value.cpp
          durable_rename.cpp plain_locale.cpp
  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson Threads::Threads)
