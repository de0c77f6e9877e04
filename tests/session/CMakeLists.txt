petri_tests(session petri_session THREADED "-HugeBoard.*:History.AnyRunOfEdits*:Skipping.AGliderOnATorus*")
