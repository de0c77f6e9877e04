petri_layer(engines USES life)

file(GLOB gpu_sources CONFIGURE_DEPENDS gpu/*.cpp)
if(NOT petri_has_gpu)
  set_source_files_properties(${gpu_sources} PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()

include(vulkan)
target_link_libraries(petri_engines PUBLIC petri_vulkan)
target_compile_definitions(petri_engines PUBLIC PETRI_HAS_GPU)
# It alone includes Vulkan's C++ headers, which are slow to compile, and it never loops over cells.
set_source_files_properties(gpu/device.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                      COMPILE_OPTIONS "${PETRI_COLD_FLAGS}")

# The shaders are compiled while configuring, so that lint needs no build.
file(GLOB shader_files CONFIGURE_DEPENDS gpu/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_files})
list(FILTER shader_files INCLUDE REGEX "\\.comp$")
foreach(file IN LISTS shader_files)
  petri_compile_shader("${file}" words)
  cmake_path(GET file STEM name)
  string(SUBSTRING "${name}" 0 1 initial)
  string(SUBSTRING "${name}" 1 -1 rest)
  string(TOUPPER "${initial}" initial)
  string(APPEND shader_cases "    case Shader::${initial}${rest}: {\n"
         "      static constexpr std::uint32_t words[] = {\n${words}};\n      return words;\n    }\n")
endforeach()
configure_file(gpu/shaders.cpp.in shaders.cpp @ONLY)
target_sources(petri_engines PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/shaders.cpp")
