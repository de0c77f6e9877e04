include(cli11)
petri_layer(cli COLD USES scripting analysis render storage LIBRARIES CLI11::CLI11)
# CLI11 is slow to compile, much slower to optimise, and runs once. Only this file includes it.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
