petri_tests(ui petri_ui THREADED "*Previews.*")
