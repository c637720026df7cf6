file(GLOB sources CONFIGURE_DEPENDS *.cpp)
satchel_library(store SOURCES ${sources} USES model PRIVATE SQLite::SQLite3)
