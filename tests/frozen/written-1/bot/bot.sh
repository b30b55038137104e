# Writes both files at every start, and resigns.
echo $$ | tee memory.txt > seen.txt
while read -r line; do
    case $line in
    *'"hello"'*) echo '{"type": "ready"}' ;;
    *'"turn"'*) echo '{"resign": true}' ;;
    esac
done
