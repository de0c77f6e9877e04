petri_tests(render petri_render petri_engines)
