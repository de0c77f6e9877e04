include(sdl2)
include(x11)
add_subdirectory("${PROJECT_SOURCE_DIR}/fonts" "${PROJECT_BINARY_DIR}/fonts")
petri_layer(ui COLD USES game LIBRARIES SDL2::SDL2 SDL2_ttf::SDL2_ttf X11::X11 petri_font)
# Xlib's headers define common words as macros.
set_source_files_properties(platform/x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
