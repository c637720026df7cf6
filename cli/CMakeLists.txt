add_subdirectory(prompt)

file(GLOB sources CONFIGURE_DEPENDS *.cpp verbs/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
satchel_library(cli
  SOURCES ${sources}
  USES conformance experiment exporter prompt web
  PRIVATE CLI11::CLI11)
foreach(template adventure arcade arena roguelike)
  satchel_embed(satchel_cli ${PROJECT_SOURCE_DIR}/examples/${template}/project.json ${template}.inc)
endforeach()

add_executable(satchel main.cpp)
target_link_libraries(satchel PRIVATE satchel_cli)
