petri_tests(commands petri_commands)
target_compile_definitions(commands_tests PRIVATE PETRI_PLAYING_PAGE="${PROJECT_SOURCE_DIR}/docs/playing.md")
