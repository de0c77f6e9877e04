include(googletest)
include(rapidcheck)

add_custom_target(threaded_tests)

# Makes the current folder the test program NAME_tests, linked to the given targets. Test bodies are
# not optimised, which halves their build time; work that must be quick belongs in support/.
# THREADED is a GoogleTest filter: the tests that ThreadSanitizer runs. Without it, it runs none.
# It leaves out long tests that start no thread.
# LUA_FILES gives it Petri's manifest on Windows, by which Lua opens files in UTF-8.
function(petri_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "LUA_FILES" "THREADED" "")
  add_executable(${name}_tests)
  petri_add_sources(${name}_tests)
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE ${tests_UNPARSED_ARGUMENTS} petri_test_support
                                              GTest::gmock_main rapidcheck)
  if(WIN32 AND tests_LUA_FILES)
    target_sources(${name}_tests PRIVATE $<TARGET_OBJECTS:petri_resources>)
  endif()
  set(filter "*")
  if(PETRI_SANITIZE STREQUAL "thread")
    if(NOT tests_THREADED)
      return()
    endif()
    set(filter "${tests_THREADED}")
    add_dependencies(threaded_tests ${name}_tests)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       TEST_FILTER "${filter}" PROPERTIES LABELS ${name} TIMEOUT 600
                       FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)") # See support/gpu.h.
endfunction()

petri_add_folders()
