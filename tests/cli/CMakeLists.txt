include(giflib)
petri_tests(cli petri_cli GIF::GIF)
target_compile_definitions(cli_tests PRIVATE "PETRI_ROOT=\"${PROJECT_SOURCE_DIR}\"")
