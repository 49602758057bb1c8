#!/usr/bin/env bash
# Two real Slurm clusters that know each other through slurmdbd and MariaDB, on loopback, for tests.
#
#   env=$(slurm-pair.sh start DIR) && eval "$env"   # sets TESTBED_SLURM_PAIR to DIR
#   slurm-pair.sh munge-down DIR; slurm-pair.sh munge-up DIR
#   slurm-pair.sh stop DIR
#
# DIR/slurm.conf chooses the cluster "testbed", which is as slurm.sh makes it. DIR/front.conf chooses
# "front", which has no slurmd: its jobs stay pending. "sbatch -M" reaches either from the other.
# The pair has a munged of its own, so a test may stop that and disturb no other test.
set -euo pipefail
PATH=$PATH:/usr/sbin
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/releng/testbed/common.sh"

database_up() { mariadb --no-defaults --socket "$dir/db.sock" -e 'select 1' &>/dev/null; }
accounts_up() { sacctmgr -n list clusters &>/dev/null; }
reachable() { timeout 5 squeue -M "$1" &>/dev/null; }

start_accounts() {
  local user password
  user=$(id -un)
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
  local options=(--no-defaults "--datadir=$dir/db" "--user=$user" --innodb-log-file-size=8M
    --innodb-flush-log-at-trx-commit=0 --skip-name-resolve)
  rm -rf "$dir/db"
  mariadb-install-db "${options[@]}" --skip-test-db >"$dir/db.out" 2>&1
  launch db mariadbd "${options[@]}" --socket "$dir/db.sock" --bind-address 127.0.0.1 --port "$port"
  wait_until 30 database_up || die "MariaDB did not start"
  mariadb --no-defaults --socket "$dir/db.sock" \
    <<<"grant all on slurm_acct_db.* to slurm@'127.0.0.1' identified by '$password'"
  install -m 600 /dev/stdin "$dir/slurmdbd.conf" <<EOF
DbdHost=localhost
DbdPort=$((port + 1))
CommunicationParameters=NoInAddrAny
SlurmUser=$user
AuthInfo=socket=$dir/munge.sock
PidFile=$dir/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StoragePort=$port
StorageUser=slurm
StoragePass=$password
EOF
  # It takes no option that names DIR, by which "running" would know it.
  ln -sf "$(command -v slurmdbd)" "$dir/slurmdbd"
  launch slurmdbd "$dir/slurmdbd" -D
  printf '%s\n' AccountingStorageType=accounting_storage/slurmdbd AccountingStorageHost=127.0.0.1 \
    "AccountingStoragePort=$((port + 1))" "AccountingStoragePass=$dir/munge.sock" >>"$SLURM_CONF"
  wait_until 30 accounts_up || die "slurmdbd did not start"
}

start() {
  local port
  need_packages slurmdbd mariadb-server-core mariadb-client-core
  "$root/releng/testbed/slurm.sh" start "$dir" >/dev/null
  trap 'tail -n 5 "$dir"/*.out >&2; stop' EXIT
  port=$(free_ports 16000 4)
  stop_daemons slurmctld
  start_accounts
  sed -E -e 's/^ClusterName=.*/ClusterName=front/' -e "s/^SlurmctldPort=.*/SlurmctldPort=$((port + 2))/" \
    -e "s/^SlurmdPort=.*/SlurmdPort=$((port + 3))/" -e 's|/state$|/front-state|' \
    -e 's|/slurmctld\.|/front.|' "$SLURM_CONF" >"$dir/front.conf"
  rm -rf "$dir/front-state"
  mkdir "$dir/front-state"
  launch slurmctld slurmctld -D -f "$SLURM_CONF"
  launch front slurmctld -D -c -f "$dir/front.conf"
  { wait_until 40 reachable testbed && wait_until 40 reachable front; } || die "the clusters did not register"
  trap - EXIT
  echo "export TESTBED_SLURM_PAIR=$dir"
}

stop() {
  stop_daemons front slurmdbd db
  "$root/releng/testbed/slurm.sh" stop "$dir"
  rm -rf "$dir/db" "$dir/slurmdbd.conf"
}

[[ $# == 2 && $1 =~ ^(start|stop|munge-down|munge-up)$ ]] ||
  die "usage: slurm-pair.sh start|stop|munge-down|munge-up DIR"
dir=$(realpath -m -- "$2")
export SLURM_CONF=$dir/slurm.conf
case $1 in
  start) start ;;
  stop) stop ;;
  munge-down) stop_daemons munged ;;
  munge-up) running munged || start_munged ;;
esac
