# Sourced by scripts that drive a window with no monitor. They set `scratch` and `shots`, two
# folders, and call `open_screen`. Each action returns once the program has dealt with it.

# Seconds. Only a failure waits this long.
patience=${MOTIONKIT_PATIENCE:-180}
started=()
program=

fail() {
    echo "FAILED: $*" >&2
    import -window root "$shots/failure.png" 2>/dev/null || true
    tail -n 15 "$shots"/*.log >&2 || true
    exit 1
}

# wait_for WHAT COMMAND...
wait_for() {
    local what=$1 deadline=$((SECONDS + patience))
    shift
    until "$@"; do
        [ -z "$program" ] || kill -0 "$program" 2>/dev/null || fail "the program ended before $what"
        ((SECONDS < deadline)) || fail "no sign of $what after $patience s"
        sleep 0.1
    done
}

# build_programs PACKAGE... leaves their programs in $scratch. MOTIONKIT_PROGRAMS may name a folder
# that has them already.
build_programs() {
    if [ -n "${MOTIONKIT_PROGRAMS:-}" ]; then
        local programs=("${@/motionkit-cli/ghost}")
        cp "${programs[@]/#/$MOTIONKIT_PROGRAMS/}" "$scratch"
        return
    fi
    cargo build "${@/#/--package=}" --message-format json-render-diagnostics |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p' | xargs -d '\n' cp -t "$scratch"
}

open_screen() {
    # The server picks a free display, and writes its number once it is ready.
    Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset \
        3>"$scratch/display" 2>"$scratch/xvfb.log" &
    started+=($!)
    wait_for "a display" test -s "$scratch/display"
    export DISPLAY=":$(<"$scratch/display")"
    unset WAYLAND_DISPLAY
    # The same pixels everywhere, and no multisampling, which is slow in software.
    export WINIT_X11_SCALE_FACTOR=1 LIBGL_ALWAYS_SOFTWARE=1 DRI_NO_MSAA=1
    XDG_CONFIG_HOME=$scratch openbox --startup "touch '$scratch/managed'" &>"$scratch/openbox.log" &
    started+=($!)
    wait_for "a window manager" test -e "$scratch/managed"
}

close_screen() {
    stop_program
    [ ${#started[@]} -eq 0 ] || kill "${started[@]}" 2>/dev/null || true
    wait
}

# start_program NAME ARGUMENT... runs $scratch/NAME, and waits for its window.
start_program() {
    "$scratch/$1" "${@:2}" &>"$shots/$1.log" &
    program=$!
    wait_for "the $1's window" has_window
}

stop_program() {
    [ -z "$program" ] || { kill "$program" && wait "$program"; } 2>/dev/null || true
    program=
}

has_window() {
    [ "$(xdotool getactivewindow getwindowpid 2>/dev/null)" = "$program" ]
}

# The editor sleeps when it has no input left and nothing to draw. On a busy machine a thread that
# is waiting for a core still counts as running, and so does the display passing it an event.
is_idle() {
    local threads=("/proc/$program/task"/*/stat "/proc/${started[0]}/stat") _
    for _ in 1 2 3 4 5; do
        sleep 0.04
        if grep -qs ') [RD] ' "${threads[@]}"; then return 1; fi
    done
}

# Takes xdotool's commands.
input() {
    xdotool "$@"
    wait_for "rest after '$*'" is_idle
}

click() {
    input mousemove "$1" "$2" click 1
}

# The editor reads Ctrl when it gets round to the key, so Ctrl is held until then.
control() {
    input keydown ctrl key "$1"
    input keyup ctrl
}

# menu GROUP ROW chooses an item of the MotionKit menu. Rows count from 0.
menu() {
    local -A groups=([Player]=0 [Camera]=1 [Level]=2 [Race]=3)
    local y=$((58 + 22 * ${groups[$1]}))
    click 340 32
    input mousemove 400 "$y"
    click 560 $((y + 22 * $2))
}

# has_color X Y COLOR
has_color() {
    [ -n "$(find_color "1x1+$1+$2" "$3")" ]
}

# find_color AREA COLOR prints the mean x of that colour within the area, or nothing.
find_color() {
    import -window root -crop "$1" -depth 8 ppm:- |
        convert - -alpha set -fuzz 6% +transparent "$2" sparse-color: |
        tr ' ' '\n' | awk -F, 'NF > 2 { sum += $1; count++ } END { if (count) print int(sum / count) }'
}

expect_clean_log() {
    if grep -E 'panicked|(MovingPlatform|CameraMovement|GhostMove|RaceGate|PlayerController|Trigger) on |ERROR.*([Ss]cript|propert)' \
        "$shots/$1.log"; then
        fail "the $1 complained"
    fi
}

shoot() {
    import -window root "$shots/$1.png"
    echo "$SECONDS s: $1"
}
