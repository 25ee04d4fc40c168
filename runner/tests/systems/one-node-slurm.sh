#!/bin/sh
# Runs a command beside a one-node Slurm that keeps its state in DIR, then waits until the queue is empty.
# Usage, as root: unshare --net one-node-slurm.sh DIR COMMAND...
# In a network namespace of its own, the daemons have only loopback to listen on.
set -eu
state=$1
shift
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with no address but 127.0.0.1, Slurm's look-ups find nothing

export SLURM_CONF="$state/slurm.conf"
cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=node Default=YES MaxTime=30
EOF
mkdir "$state/controller" "$state/node"
mungekey --create --keyfile "$state/munge.key"

munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
	--pid-file "$state/munged.pid" --seed-file "$state/munge.seed" 2>"$state/munged.log" &
daemons=$!
trap 'kill $daemons; wait' EXIT

# Gives up after two minutes, so that a daemon that cannot start fails the test.
await() {
	for _ in $(seq 120); do
		if eval "$1"; then return; fi
		sleep 1
	done
	tail "$state"/*.log >&2
	exit 1
}
await '[ -S "$state/munge.socket" ]'
slurmctld -D >"$state/slurmctld.log" 2>&1 &
daemons="$daemons $!"
slurmd -D -N node >"$state/slurmd.log" 2>&1 &
daemons="$daemons $!"
await '[ "$(sinfo --noheader --format %t)" = idle ]'

"$@"
await '[ -z "$(squeue --noheader)" ]'
scontrol show job
