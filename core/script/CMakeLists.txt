satchel_library(script
  SOURCES api.cpp engine.cpp frozen.cpp length.cpp lua_data.cpp sandbox.cpp
  USES sim
  PRIVATE PkgConfig::lua)
satchel_embed(satchel_script ${CMAKE_CURRENT_SOURCE_DIR}/prelude.lua prelude.inc)
