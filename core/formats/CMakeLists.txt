satchel_library(formats
  SOURCES cell_numbers.cpp columns.cpp csv.cpp csv_table.cpp encoding.cpp item_table.cpp
          json_table.cpp yaml.cpp
  USES model
  PRIVATE PkgConfig::fyaml)
