#!/bin/sh
# This script wins a no-guess game by taking the engine's hints. It needs a POSIX shell and jq.
set -eu

fail() {
    printf 'play: %s\n' "$1" >&2
    exit 1
}

usage() {
    echo 'usage: play.sh PRESET SEED' >&2
    exit 2
}

# Leaves descriptor 3 writing to the engine, and 4 reading from it.
start_engine() {
    program=$(command -v "$1") && [ -f "$program" ] && [ -x "$program" ] ||
        fail "cannot start the engine $1"
    pipes=$(mktemp -d)
    mkfifo "$pipes/requests" "$pipes/replies"
    # Opening a named pipe waits for its other end, so both sides must open them in this order.
    "$program" < "$pipes/requests" > "$pipes/replies" &
    exec 3> "$pipes/requests" 4< "$pipes/replies"
    rm -r "$pipes"
    # The end of its input is what ends the engine.
    trap 'exec 3>&- 4<&-; wait' EXIT
}

# ask REQUEST FILTER: sends the request, and prints what the jq filter makes of the reply.
ask() {
    # Writing to a dead engine raises SIGPIPE, which only this subshell dies of.
    (printf '%s\n' "$1" >&3) 2> /dev/null || fail 'the engine has ended'
    IFS= read -r reply <&4 || fail 'the engine has ended'

    refused=10
    filter="input | if .ok then $2
        elif .error then .error.message | halt_error($refused)
        else error end"
    answer=$(printf '%s\n' "$reply" | jq -cnr "$filter" 2>&1) || case $? in
        "$refused") fail "$answer" ;;
        *) fail 'the engine wrote something that is not a reply' ;;
    esac
    printf '%s\n' "$answer"
}

play() {
    # jq quotes the preset, whatever it holds.
    new=$(jq -cn --arg preset "$1" --argjson seed "$2" \
        '{cmd: "new", $preset, $seed, no_guess: true}')
    over=$(ask "$new" 'has("result")')
    while [ "$over" = false ]; do
        open=$(ask '{"cmd":"hint"}' '{cmd: "open", row, col}')
        over=$(ask "$open" 'has("result")')
    done
    ask '{"cmd":"state"}' '.board[], "\(.status): seed \(.result.seed), 3BV \(.result.bbbv)"'
}

[ $# -eq 2 ] || usage
case $2 in '' | *[!0-9]*) usage ;; esac
command -v jq > /dev/null || fail 'jq is not installed'

start_engine "${MINEWIRE_ENGINE:-minewire}"
play "$1" "$2"
