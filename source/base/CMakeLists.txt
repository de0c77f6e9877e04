include(boost)
include(fmt)
include(highway)
petri_layer(base LIBRARIES petri_boost fmt::fmt petri_highway ${CMAKE_DL_LIBS})

# Debian's oneTBB is not instrumented, so ThreadSanitizer would report races that are not there.
if(petri_system STREQUAL "posix" AND NOT PETRI_SANITIZE STREQUAL "thread")
  include(tbb)
  target_link_libraries(petri_base PUBLIC TBB::tbb)
  target_compile_definitions(petri_base PRIVATE PETRI_HAS_TBB)
endif()
if(petri_system STREQUAL "web")
  target_sources(petri_base PRIVATE os/posix/files.cpp) # Emscripten's files are as on POSIX.
elseif(petri_system STREQUAL "windows")
  target_compile_definitions(petri_base PUBLIC NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS "PETRI_VERSION=\"${PROJECT_VERSION}\"")
