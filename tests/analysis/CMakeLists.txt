petri_tests(analysis petri_analysis THREADED "SoupSearch.*:*.ASoundEngine*/packed-*.CountsWhat*")
