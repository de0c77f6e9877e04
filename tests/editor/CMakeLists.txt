petri_tests(editor petri_editor)
