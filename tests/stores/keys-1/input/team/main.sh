# Plays the first legal move.
while read -r line; do
    case $line in
    *'"hello"'*) echo '{"type": "ready"}' ;;
    *'"turn"'*) move=${line#*'"legal":['} && echo "{\"move\": ${move%%[],]*}}" ;;
    esac
done
