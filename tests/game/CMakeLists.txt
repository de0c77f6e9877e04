# ThreadSanitizer is spared the slowest of the tests that use one thread.
petri_tests(game petri_game THREADED "-HugeGame.*:Opening.*:Monkey.OneHundredThousand*:Monkey.EveryDrawingThat*:\
RandomRule.IsLively*")
target_compile_definitions(game_tests PRIVATE PETRI_KEYS_PAGE="${PROJECT_SOURCE_DIR}/docs/keys.md")
target_compile_definitions(game_tests PRIVATE PETRI_FIXTURES="${PROJECT_SOURCE_DIR}/tests/storage/fixtures")
