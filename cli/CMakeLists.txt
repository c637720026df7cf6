satchel_library(cli
  SOURCES arguments.cpp connection.cpp console.cpp http_client.cpp invocation.cpp pretty_json.cpp
          verbs/batch.cpp verbs/command.cpp verbs/daemon.cpp verbs/export.cpp verbs/history.cpp
          verbs/import.cpp verbs/init.cpp verbs/replay.cpp verbs/run.cpp verbs/test.cpp
          verbs/watch.cpp
  USES scenario
  PRIVATE CLI11::CLI11 PkgConfig::httplib)
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS SATCHEL_VERSION="${PROJECT_VERSION}")
foreach(template adventure arcade arena roguelike)
  satchel_embed(satchel_cli ${PROJECT_SOURCE_DIR}/examples/${template}/project.json ${template}.inc)
endforeach()

add_executable(satchel main.cpp)
target_link_libraries(satchel PRIVATE satchel_cli)
