#!/bin/sh
# An engine that gives set answers: `scripted_engine.sh [PATTERN ANSWER]...`.
# The first pattern that fits a command gives its answer, which is run as shell code. There, $plies is
# the number of moves in the last `position`, and `reply TEXT` is a response in GTP.
# shellcheck disable=SC2034,SC2254,SC2317
reply() { printf '= %s\n\n' "$*"; }
answer() {
    while [ $# -gt 1 ]; do
        case $command in $1) eval "$2"; return ;; esac
        shift 2
    done
    case $command in
        uci | ucci) echo "${command}ok" ;;
        isready) echo readyok ;;
        quit) exit ;;
        ucinewgame | setoption* | position* | stop) ;;
        *) reply '' ;;
    esac
}
while read -r command; do
    case $command in
        position*moves*) plies=$(echo "${command#*moves}" | wc -w) ;;
        position*) plies=0 ;;
    esac
    answer "$@"
done
