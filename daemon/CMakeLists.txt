satchel_library(daemon
  SOURCES daemon.cpp http_server.cpp
  USES protocol
  PRIVATE PkgConfig::httplib)

add_executable(satcheld main.cpp)
target_link_libraries(satcheld PRIVATE satchel_daemon CLI11::CLI11)
target_compile_definitions(satcheld PRIVATE SATCHEL_VERSION="${PROJECT_VERSION}")
