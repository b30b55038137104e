# Plays one short game of chess, with castling and a promotion. In Chess960 it resigns at once.
game='e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 c6b7 e7e6 b7a8n f8e7 g1f3 e8g8'
while read -r command; do
    case $command in
        uci) echo uciok ;;
        isready) echo readyok ;;
        'position fen'*) set -- resign ;;
        position*moves*) count=$(echo "${command#*moves}" | wc -w); set -- $game; shift "$count" ;;
        position*) set -- $game ;;
        go*) echo "info depth 3 score cp 25 nodes 70"; echo "bestmove $1" ;;
    esac
done
