#!/usr/bin/env bash
# usage: tools/try_window.sh COMMAND...
# Starts a Petri, such as `wine petri-play.exe`, on a desktop of its own, draws a stroke, quits, and
# checks the cells that it saved. With $SCREENSHOT, the window is pictured there in XWD format.
set -euo pipefail

home=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$home"' EXIT
cd "$home"
await() { timeout 90 bash -c "until $1; do sleep 0.1; done"; }

Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1024x768x24 -fbdir . 3>display 2>/dev/null &
started+=($!)
await "[ -s display ]"
DISPLAY=:$(<display)
export DISPLAY XDG_{CONFIG,STATE,DATA,CACHE}_HOME="$home" SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
unset WAYLAND_DISPLAY SDL_VIDEODRIVER
openbox --sm-disable --startup "touch '$home/managed'" &>/dev/null &
started+=($!)
await "[ -e managed ]"

# The title changes with the first frame.
printf '#N Trial\nx = 0, y = 0, rule = B3/S23:T80,60\n!\n' >empty.rle
timeout 120 "$@" empty.rle --paused --window 800x600 --cell-size 10 --output 'drawn é.cells' &
petri=$!
started+=("$petri")
window=$(timeout 90 xdotool search --sync --onlyvisible --name '^Trial - Petri$')
timeout 30 xdotool windowactivate --sync "$window"
xdotool mousemove --window "$window" 205 305 sleep 0.3 mousedown 1 sleep 0.3 \
  mousemove --window "$window" 395 305 sleep 0.3 mouseup 1 sleep 0.5
[[ ! -v SCREENSHOT ]] || cp Xvfb_screen0 "$SCREENSHOT"
xdotool key ctrl+q
wait "$petri"
grep -qx 'O\{20\}' 'drawn é.cells' || { echo "$*: the stroke was not saved as 20 cells" && exit 1; }
echo "$*: drew a stroke"
