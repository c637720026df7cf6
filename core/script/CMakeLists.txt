satchel_layer(script USES script_api PRIVATE PkgConfig::lua)
satchel_embed(satchel_script ${CMAKE_CURRENT_SOURCE_DIR}/prelude.lua prelude.inc)
