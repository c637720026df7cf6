satchel_library(importer
  SOURCES importer.cpp report.cpp
  USES formats protocol)
