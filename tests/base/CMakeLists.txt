petri_tests(base petri_base THREADED "*")
