petri_tests(formats petri_formats)
add_subdirectory("${PROJECT_SOURCE_DIR}/tools/fuzz" "${PROJECT_BINARY_DIR}/fuzz")
