petri_tests(scripting petri_scripting LUA_FILES THREADED "Stopping.*:Questions.*")
target_compile_definitions(scripting_tests PRIVATE "PETRI_ROOT=\"${PROJECT_SOURCE_DIR}\"")
