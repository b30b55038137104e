#!/bin/sh
# UCI and UCCI: walks a chariot up and down. GTP: fills a column, and passes.
while read -r word rest; do
    case $word in
    uci) printf 'option name Hash type spin default 1 min 1 max 8\nuciok\n' ;;
    ucci) echo ucciok ;;
    isready) echo readyok ;;
    position) plies=$(echo "$rest" | sed -n 's/.* *moves //p' | wc -w) moves=$rest ;;
    go)
        if [ $((plies % 2)) = 0 ]; then out=a0a1 back=a1a0; else out=a9a8 back=a8a9; fi
        case ${moves##*"$back"} in *$out*) out=$back ;; esac
        printf 'info depth 1 score cp 0\nbestmove %s\n' $out
        ;;
    clear_board) row=0 && printf '=\n\n' ;;
    genmove)
        row=$((row + 1))
        case $rest in [bB]*) point=B$row ;; *) point=D$row ;; esac
        [ $row -le 5 ] || point=pass
        printf '= %s\n\n' "$point"
        ;;
    boardsize | komi | play | level) printf '=\n\n' ;;
    quit) exit ;;
    *) [ "$1" != gtp ] || printf '? unknown command\n\n' ;;
    esac
done
