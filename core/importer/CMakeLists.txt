file(GLOB sources CONFIGURE_DEPENDS *.cpp)
satchel_library(importer SOURCES ${sources} USES formats protocol PRIVATE satchel_script)
