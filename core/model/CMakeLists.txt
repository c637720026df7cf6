file(GLOB sources CONFIGURE_DEPENDS *.cpp)
satchel_library(model SOURCES ${sources} USES base)
