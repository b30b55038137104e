#!/bin/sh
# Slurm's four commands, by the name that this is called by. The queue of each cluster is a file
# beside it, and no job ever runs. Variables named MOCK_* set up the site.
site=$(dirname "$0") program=$(basename "$0")
cluster=${SLURM_CLUSTERS:-${MOCK_LOGIN:-home}}
[ "$program" != sbatch ] || cluster=${SLURM_CLUSTERS:-${SBATCH_CLUSTERS:-${MOCK_FILTER:-$cluster}}}
for word; do
    case $word in --clusters=*) cluster=${word#*=} ;; esac
    [ "$previous" != --job-name ] || name=$word
    previous=$word
done
queue=$site/$cluster.queue
if [ "$cluster" = "$MOCK_DOWN" ]; then
    echo "$program: error: $cluster can't be reached" >&2
    exit 1
fi
touch "$queue"

case $program in
sbatch)
    case $name in "arena-$MOCK_REJECTS-"*) echo "sbatch: error: rejected" >&2 && exit 1 ;; esac
    job=$(($(wc -l <"$queue") + 1))
    echo "$name|$job|PENDING|Priority" >>"$queue"
    echo "$SBATCH_ARRAY_INX$SBATCH_WAIT$cluster: $*" >>"$site/submitted"
    if [ "$cluster" = "${MOCK_LOGIN:-home}" ]; then echo "$job"; else echo "$job;$cluster"; fi
    echo "A filter's advice"
    ;;
squeue) [ -n "$SQUEUE_PARTITION" ] || cat "$queue" ;;
scancel)
    for job; do
        [ -n "$SCANCEL_PARTITION" ] || sed -i "/|$job|/d" "$queue"
    done
    ;;
scontrol) printf 'ClusterName   = %s\n%s\n' "$cluster" "${MOCK_CONFIG:-MaxArraySize  = 1001}" ;;
esac
