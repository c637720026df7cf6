satchel_library(store
  SOURCES backup.cpp chunks.cpp file_storage.cpp history.cpp logs.cpp memory_storage.cpp
          project_lock.cpp seal.cpp sqlite.cpp
  USES model
  PRIVATE SQLite::SQLite3)
