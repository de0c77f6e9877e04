petri_tests(engines petri_engines)
