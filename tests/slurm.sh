#!/usr/bin/env bash
# Runs a study through a Slurm of its own, cancels one task, and compares the predictions with those
# of a local run. The daemons live in private network, process and host-name spaces, so they are
# reachable on their own loopback only, and end with the script.
set -euo pipefail
if [[ ${1:-} != --inside ]]; then
  if ((EUID != 0)); then exec sudo "$0"; fi
  exec unshare --net --uts --pid --fork --kill-child --mount-proc "$0" --inside
fi
descry=$(realpath "$(dirname "$0")/../build/bin/descry")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"

hostname localhost
ip link set lo up
# Name lookups fail on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
mungekey --create --keyfile munge.key
munged --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
  --pid-file "$work/munge.pid" --log-file "$work/munge.log" --seed-file "$work/munge.seed"

mkdir state spool
export SLURM_CONF=$work/slurm.conf
cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/pgid
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=all Nodes=localhost Default=YES
CONF
slurmctld
slurmd

cat >study.yaml <<'YAML'
extends: fpfh-bow-svm
stages:
  data: {use: synthetic, objects: 4, views: 6}
grid:
  words.size: [20, 50]
  label.c: [5, 125]
evaluation: {folds: 4}
YAML
"$descry" compare study.yaml --out local --no-cache
"$descry" compare study.yaml --out "it's spread" --slurm 3 | tee submitted

# The second array is the one that describes the samples.
read -r _ second _ < <(sed -n 's/^To stop: scancel //p' submitted)
scancel "${second}_2"

for ((waited = 0; waited < 600; ++waited)); do
  if [[ -z $(squeue --noheader) ]]; then break; fi
  sleep 1
done
if ! cmp local/predictions.csv "it's spread/predictions.csv"; then
  squeue
  tail -n 20 ./*.log "it's spread"/shards/logs/*
  exit 1
fi
if grep -E '"(calls|fits)": ?[1-9]' -q "it's spread/results.json"; then
  echo "The last job did work that the shards should have done." >&2
  exit 1
fi
echo "Slurm, with one task cancelled, gave the predictions of a local run."
