petri_tests(analysis petri_analysis)
