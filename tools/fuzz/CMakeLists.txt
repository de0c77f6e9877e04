# With PETRI_FUZZ (see run.sh) each NAME_driver.cpp becomes the program fuzz_NAME. Otherwise the
# drivers are only compiled, which keeps them in step with the code that they drive.
file(GLOB drivers CONFIGURE_DEPENDS "*_driver.cpp")
add_library(petri_fuzz_checks OBJECT checks.cpp)
target_link_libraries(petri_fuzz_checks PUBLIC petri_formats)
if(NOT PETRI_FUZZ)
  target_sources(petri_fuzz_checks PRIVATE ${drivers})
  target_compile_options(petri_fuzz_checks PRIVATE -O0)
  return()
endif()

# No driver steps a board, and Clang takes over a quarter of an hour to instrument the kernels.
target_compile_options(petri_engines PRIVATE -fno-sanitize=all)

foreach(driver IN LISTS drivers)
  cmake_path(GET driver STEM name)
  string(REPLACE "_driver" "" name ${name})
  add_executable(fuzz_${name} "${driver}")
  target_link_libraries(fuzz_${name} PRIVATE petri_fuzz_checks)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_link_libraries(fuzz_settings PRIVATE petri_storage)
target_link_libraries(fuzz_link PRIVATE petri_game)
