petri_tests(ui petri_ui LUA_FILES THREADED "*Previews.*")
