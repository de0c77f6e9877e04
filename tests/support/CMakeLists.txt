add_library(petri_test_support STATIC)
petri_add_sources(petri_test_support)
target_include_directories(petri_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(petri_test_support PUBLIC petri_life)
