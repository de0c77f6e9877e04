#compdef petri

local -a rule=(
  '--rule=[the rule]:rule:(Life HighLife Seeds Bugs WireWorld)'
  '--rules=[where else to look for rule files]:folder:_directories'
)
local -a soups=(
  '--symmetry=[the symmetry of the soup]:symmetry:(C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4)'
  '--soup-size=[the size of the soups of a search]:WxH:'
  '--density=[the density of the soups of a search]:density from 0 to 1:'
)
local -a board=(
  $rule $soups
  '--size=[a fixed board]:WxH:'
  '--edges=[what lies past the edge]:edges:(torus dead none)'
  '--random=[fill the board with a soup]:density from 0 to 1:'
  '--seed=[which soup]:seed:'
  '--soup=[that soup of a search]:number:'
  '--engine=[force an engine]:engine:(auto byte packed hashlife gpu)'
  '--threads=[how many threads to step with]:threads:'
  '--memory=[the most memory for the engine]:size such as 256M:'
)
local help='(- *)--help[show the help]' json='--json[print the result as JSON]' command=play
local theme='--theme=[the colours]:theme:(aurora ember moss paper beacon)'
local scenes='comets kaleidoscope maze tides fireworks reef star-wars meadow swarm snowflake bugs circuit ants guns armada garden ink acorn puffer'
local -a show=(
  '--keep-alive[feed the board with new life]'
  "--scene=[start a scene]:scene:($scenes)" $theme
  '--window=[the size of the window or clip]:WxH:'
  '--cell-size=[pixels a cell]:pixels from 1 to 64:'
  '--speed=[generations a second]:speed:(max)'
)

if ((CURRENT > 2)) && [[ $words[2] == (run|identify|census|bench|stress|script) ]]; then
  command=$words[2]
  shift words
  ((CURRENT--))
fi

case $command in
  run)
    _arguments $board $help $json $show '1:pattern:_files' \
      '(--gens)--seconds=[film a clip this long]:seconds:' \
      '--gens=[generations to advance]:count such as 1000, 1e9 or 2^40:' \
      '(--no-marks)--marks[keep the marks of a History or Super file, as is the default]' \
      '(--marks)--no-marks[drop its marks and boundaries]' \
      '(-o --output)'{-o+,--output=}'[save a pattern, a picture or a clip]:file:_files' \
      '--population-csv=[write the population of each generation]:file:_files' ;;
  identify) _arguments $rule $help $json '*:pattern:_files' '--threads=[how many files at once]:threads:' ;;
  census)
    _arguments $rule $soups $help $json '1:pattern:_files' '--soups=[how many soups to search]:count:' \
      '--keep-going[run all the soups even if the rule is explosive]' \
      '--seed=[which soups]:seed:' '--threads=[how many threads to search with]:threads:' ;;
  bench) _arguments $board $help $json '--gens=[generations to time]:count:' ;;
  stress)
    _arguments $help $json '(--fill)--size=[the board]:WxH:' '--seconds=[how long to run]:seconds:' \
      '(--size)--fill=[the share of the free memory to fill]:percentage up to 90:' \
      '--engine=[the engine]:engine:(packed byte gpu)' '--threads=[how many threads to load]:threads:' ;;
  script)
    _arguments $board $help $json '1:script:_files -g "*.lua"' '2:pattern:_files' \
      '--select=[the selection that it starts with]:X,Y,W,H:' \
      '*--answer=[the answer to its next question]:text:' \
      '*--allow=[where else it may read and write]:folder:_directories' \
      '(-o --output)'{-o+,--output=}'[save the last board]:file:_files' ;;
  play)
    _arguments $board $help $show \
      '(- *)--version[show the version and instruction set]' \
      '--fullscreen[start in fullscreen]' \
      '--ambient[fullscreen, with no controls]' \
      '--screensaver[ambient until any input, storing nothing]' \
      '--root[the same in the window of XScreenSaver or the desktop]' \
      '--window-id=[the same inside that window]:number:' \
      '--display=[which monitor]:number from 1:(all)' \
      '--paused[start paused]' \
      '(-o --output)'{-o+,--output=}'[save the board on exit]:file:_files' \
      '--stats=[write frame times as JSON on exit]:file:_files' \
      '--exit-after=[quit after this long]:seconds:' \
      '1: : _alternative "commands:command:(run identify census bench stress script)" "files:pattern:_files"' \
      '*:pattern:_files' ;;
esac
