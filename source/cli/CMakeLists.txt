include(cli11)
petri_layer(cli USES simulation render formats LIBRARIES CLI11::CLI11)
set_property(SOURCE help.cpp APPEND PROPERTY COMPILE_DEFINITIONS "PETRI_VERSION=\"${PROJECT_VERSION}\"")
# CLI11 is slow to compile, much slower to optimise, and runs once.
set_source_files_properties(option_scanner.cpp PROPERTIES COMPILE_OPTIONS -O0)
