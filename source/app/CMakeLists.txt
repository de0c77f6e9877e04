petri_layer(app USES ui cli)

add_executable(petri $<TARGET_OBJECTS:petri_app>)
target_link_libraries(petri PRIVATE petri_app)
set_target_properties(petri PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
