# In dependency order: a layer may use only those above it.
add_subdirectory(base)
add_subdirectory(model)
add_subdirectory(sim)
add_subdirectory(script)
add_subdirectory(formats)
add_subdirectory(store)
add_subdirectory(protocol)
