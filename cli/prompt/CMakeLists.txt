# Static where it can be: loading these would slow the start of every other verb.
foreach(name edit tinfo bsd md)
  find_library(${name}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
  list(APPEND editing ${${name}_LIBRARY})
endforeach()

satchel_library(prompt USES scenario PRIVATE ${editing})
