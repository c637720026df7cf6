satchel_library(scenario
  SOURCES junit.cpp matcher.cpp outcome.cpp runner.cpp scenario.cpp suite.cpp update.cpp
  USES importer)
