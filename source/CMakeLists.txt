# Adds every .cpp file below the current folder to TARGET, but of the folders named for a system only
# this one's. Highway compiles a file named *_simd.cpp once for each instruction set by including it in
# itself, so those stay out of unity builds. So do those that include Xlib or Windows, whose headers
# define common words as macros.
function(petri_add_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*.cpp")
  set(system_sources ${sources})
  list(FILTER system_sources INCLUDE REGEX "(^|/)${petri_system}/")
  list(FILTER sources EXCLUDE REGEX "(^|/)(posix|web|windows)/")
  list(APPEND sources ${system_sources})
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PETRI_UNITY}
                                             UNITY_BUILD_BATCH_SIZE ${PETRI_UNITY_FILES})
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$|x11\\.cpp$|(^|/)windows/")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Makes the current folder the library petri_NAME. USES names the layers that it may include, which
# tools/check_layers.py enforces; LIBRARIES names its third-party dependencies. A COLD layer leaves
# the work on cells to others, so the builds that only check it need not optimise it.
function(petri_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "COLD" "" "USES;LIBRARIES")
  add_library(petri_${name} STATIC)
  petri_add_sources(petri_${name})
  list(TRANSFORM layer_USES PREPEND petri_)
  target_include_directories(petri_${name} PUBLIC "${PROJECT_SOURCE_DIR}/source")
  target_link_libraries(petri_${name} PUBLIC ${layer_USES} ${layer_LIBRARIES})
  if(layer_COLD)
    target_compile_options(petri_${name} PRIVATE ${PETRI_COLD_FLAGS})
  endif()
endfunction()

petri_add_folders()
