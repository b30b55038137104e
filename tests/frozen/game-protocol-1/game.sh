#!/bin/sh
# Nim over the bare protocol, version 1. The seed adds up to three stones.

# Sets `value` to the number after the last "$1": in the request, or after "$1":[[SEAT," for a move.
number() {
    value=${request##*\""$1"\":}
    value=${value#\[\[?,\"}
    value=${value%%[!0-9]*}
}

position() {
    view="{\"left\": $left}"
    if [ "$left" = 0 ]; then
        echo "{\"to_move\": [], \"returns\": [$((2 * turn - 1)), $((1 - 2 * turn))], \"views\": [$view, $view]}"
    else
        legal='"1"'
        [ "$left" -lt 2 ] || legal="$legal, \"2\""
        [ "$left" -lt 3 ] || legal="$legal, \"3\""
        echo "{\"to_move\": [$turn], \"legal\": [[$legal]], \"views\": [$view]}"
    fi
}

while read -r request; do
    case $request in
    *'"type":"hello"'*)
        number protocol
        [ "$value" = 1 ] || exit 1
        number stones
        stones=${value:-21}
        echo "{\"type\": \"ready\", \"name\": \"nim\", \"seats\": 2, \"options\": {\"stones\": $stones}}"
        ;;
    *'"type":"start"'*)
        number seed
        left=$((stones + value % 4)) turn=0
        position
        ;;
    *'"type":"play"'*)
        number moves
        left=$((left - value)) turn=$((1 - turn))
        position
        ;;
    *) echo '{"type": "error", "reason": "it was asked for a feature that it does not list"}' ;;
    esac
done
