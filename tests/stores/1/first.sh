# Plays the first legal move, and counts the results that it learns from.
while read -r line; do
    case $line in
    *'"hello"'*)
        state=$(echo "$line" | sed -n 's/.*"state_dir":"\([^"]*\)".*/\1/p')
        echo '{"type": "ready"}'
        ;;
    *'"turn"'*) move=${line#*'"legal":['} && echo "{\"move\": ${move%%[],]*}}" ;;
    *'"end"'*) [ -z "$state" ] || echo heard >>"$state/results" ;;
    esac
done
