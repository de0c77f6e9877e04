petri_tests(session petri_session THREADED "-HugeBoard.*")
