petri_tests(storage petri_storage petri_session THREADED "*")
target_compile_definitions(storage_tests PRIVATE PETRI_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
