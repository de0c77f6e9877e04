# These play the real program under Xvfb, with openbox and xdotool.
if(NOT petri_system STREQUAL "posix")
  return() # tools/test_windows.sh draws in the window there.
endif()
petri_tests(window petri_storage petri_render)
add_dependencies(window_tests petri)
target_compile_definitions(window_tests PRIVATE PETRI_PROGRAM="$<TARGET_FILE:petri>")
