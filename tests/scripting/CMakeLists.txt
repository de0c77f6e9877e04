petri_tests(scripting petri_scripting THREADED "Stopping.*:Questions.*")
target_compile_definitions(scripting_tests PRIVATE "PETRI_ROOT=\"${PROJECT_SOURCE_DIR}\"")
if(TARGET petri_resources) # For the manifest, by which Lua opens files in UTF-8 on Windows.
  target_sources(scripting_tests PRIVATE $<TARGET_OBJECTS:petri_resources>)
endif()
