include(sdl2)
add_subdirectory("${PROJECT_SOURCE_DIR}/fonts" "${PROJECT_BINARY_DIR}/fonts")
petri_layer(ui USES commands LIBRARIES SDL2::SDL2 SDL2_ttf::SDL2_ttf petri_font)
