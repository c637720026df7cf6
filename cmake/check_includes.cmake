# cmake -DFOLDER=PATH -DALLOWED=base|model -P check_includes.cmake
# Fails if a file in FOLDER includes a header of any other layer.
file(GLOB_RECURSE files ${FOLDER}/*.h ${FOLDER}/*.cpp)
foreach(file ${files})
  file(STRINGS ${file} includes REGEX "^#include \"[^\"]*/")
  list(FILTER includes EXCLUDE REGEX "^#include \"(${ALLOWED})/")
  foreach(include ${includes})
    message(SEND_ERROR "${file}: ${include} is from a layer that this one does not link to")
  endforeach()
endforeach()
