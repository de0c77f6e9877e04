include(googletest)
include(rapidcheck)

# Makes the current folder the test program NAME_tests, linked to the given targets. Test bodies are
# not optimised, which halves their build time; work that must be quick belongs in support/.
function(petri_tests name)
  add_executable(${name}_tests)
  petri_add_sources(${name}_tests)
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE ${ARGN} petri_test_support GTest::gmock_main rapidcheck)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

petri_add_folders()
