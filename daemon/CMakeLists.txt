add_subdirectory(web)

satchel_library(daemon
  SOURCES credentials.cpp daemon.cpp http_server.cpp
  USES protocol web
  PRIVATE PkgConfig::httplib)

add_executable(satcheld main.cpp)
target_link_libraries(satcheld PRIVATE satchel_daemon CLI11::CLI11)
