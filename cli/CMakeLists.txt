add_subdirectory(prompt)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/prompt/")
satchel_library(cli
  SOURCES ${sources}
  USES conformance experiment prompt web
  PRIVATE CLI11::CLI11)
foreach(template adventure arcade arena roguelike)
  satchel_embed(satchel_cli ${PROJECT_SOURCE_DIR}/examples/${template}/project.json ${template}.inc)
endforeach()

add_executable(satchel main.cpp)
target_link_libraries(satchel PRIVATE satchel_cli)
