# Fish completion for petri.

set -l playing 'not __fish_seen_subcommand_from run identify bench'
set -l running '__fish_seen_subcommand_from run'
set -l has_board 'not __fish_seen_subcommand_from identify'

complete -c petri -n __fish_is_first_arg -a run -d 'Advance without a window'
complete -c petri -n __fish_is_first_arg -a identify -d 'Say what becomes of a pattern'
complete -c petri -n __fish_is_first_arg -a bench -d 'Measure this machine'
complete -c petri -s h -l help -d 'Show the help'
complete -c petri -n $playing -l version -d 'Show the version and instruction set'

complete -c petri -n $has_board -l size -x -d 'A fixed board, WxH'
complete -c petri -n $has_board -l edges -x -a 'torus dead none' -d 'What lies past the edge'
complete -c petri -n $has_board -l rule -x -a 'Life HighLife Seeds' -d 'The rule'
complete -c petri -n $has_board -l random -x -d 'Fill the board with a soup, from 0 to 1'
complete -c petri -n $has_board -l seed -x -d 'Which soup'
complete -c petri -n $has_board -l engine -x -a 'auto byte packed hashlife' -d 'Force an engine'
complete -c petri -n $has_board -l threads -x -d 'How many threads to step with'
complete -c petri -n $has_board -l memory -x -d 'The most memory for the engine'

complete -c petri -n $playing -l fullscreen -d 'Start in fullscreen'
complete -c petri -n $playing -l ambient -d 'Fullscreen, with no controls'
complete -c petri -n $playing -l keep-alive -d 'Feed the board with new life'
complete -c petri -n $playing -l scene -x -d 'Start a scene' \
    -a 'comets kaleidoscope maze tides fireworks reef star-wars meadow swarm snowflake guns armada garden ink acorn puffer'
complete -c petri -n "$playing; or $running" -l theme -x -a 'aurora ember moss paper beacon' -d 'The colours'
complete -c petri -n $playing -l window -x -d 'The size of the window, WxH'
complete -c petri -n $playing -l cell-size -x -d 'Pixels a cell, from 1 to 64'
complete -c petri -n $playing -l speed -x -a max -d 'Generations a second'
complete -c petri -n $playing -l paused -d 'Start paused'
complete -c petri -n $playing -s o -l output -r -d 'Save the board on exit'
complete -c petri -n $playing -l stats -r -d 'Write frame times as JSON on exit'
complete -c petri -n $playing -l exit-after -x -d 'Quit after this many seconds'

complete -c petri -n $running -l gens -x -d 'Generations to advance: 1000, 1e9 or 2^40'
complete -c petri -n $running -s o -l output -r -d 'Save a pattern or a picture'
complete -c petri -n $running -l population-csv -r -d 'Write the population of each generation'
complete -c petri -n '__fish_seen_subcommand_from run identify bench' -l json -d 'Print the result as JSON'
