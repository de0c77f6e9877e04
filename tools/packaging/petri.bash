# shellcheck shell=bash
# Bash completion for petri.

_petri() {
  local current=$2 previous=$3 words
  local soups="--symmetry --soup-size --density"
  local board="--size --edges --rule --rules --random --seed --soup $soups --engine --threads --memory"
  COMPREPLY=()
  case $previous in
    --edges) words="torus dead none" ;;
    --engine) words="auto byte packed hashlife gpu" ;;
    --rule) words="Life HighLife Seeds Bugs WireWorld" ;;
    --theme) words="aurora ember moss paper beacon" ;;
    --scene) words="comets kaleidoscope maze tides fireworks reef star-wars meadow swarm snowflake
                    bugs circuit ants guns armada garden ink acorn puffer" ;;
    --symmetry) words="C1 C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4" ;;
    --display) words="all" ;;
    --speed) words="max" ;;
    -o | --output | --stats | --population-csv | --rules | --allow) words="" ;;
    --size | --random | --seed | --soup | --soups | --soup-size | --density | --threads | --memory | --window | --cell-size | --exit-after | --gens | --seconds | --fill | --window-id | --select | --answer)
      return ;;
    *)
      case $current:${COMP_WORDS[1]} in
        -*:run) words="$board --gens --output --population-csv --theme --marks --no-marks --json --help
                       --seconds --scene --keep-alive --window --cell-size --speed" ;;
        -*:identify) words="--rule --rules --threads --json --help" ;;
        -*:census) words="--soups $soups --keep-going --seed --threads --rule --rules --json --help" ;;
        -*:bench) words="$board --gens --json --help" ;;
        -*:stress) words="--size --fill --seconds --engine --threads --json --help" ;;
        -*:script) words="$board --select --answer --allow --output --json --help" ;;
        -*) words="$board --fullscreen --ambient --window --cell-size --speed --paused --output
                   --keep-alive --scene --theme --stats --exit-after --help --version
                   --screensaver --root --window-id --display" ;;
        *) ((COMP_CWORD > 1)) || words="run identify census bench stress script" ;;
      esac ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "${words-}" -- "$current")
  if [[ $current != -* && ! $previous =~ ^--(edges|engine|rule|speed|scene|theme|display|symmetry)$ ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
  fi
}

complete -F _petri petri
