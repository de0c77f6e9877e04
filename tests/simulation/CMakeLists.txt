petri_tests(simulation petri_simulation THREADED "*")
