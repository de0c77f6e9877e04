petri_tests(ui petri_ui)
