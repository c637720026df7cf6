// Exists so that CMake builds the precompiled header that every library shares.
