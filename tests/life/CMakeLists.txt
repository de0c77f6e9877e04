petri_tests(life petri_life)
