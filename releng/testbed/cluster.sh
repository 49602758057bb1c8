#!/usr/bin/env bash
# Slurm, Grid Engine, an sshd that is the login node of both, and a pair of Slurm clusters, for tests.
#
#   env=$(cluster.sh start DIR) && eval "$env"   # the same lines are kept in DIR/env
#   cluster.sh check DIR                         # succeeds if all of them answer
#   cluster.sh stop DIR
#
# RANKLINE_TESTBED names DIR while they run. Grid Engine needs root, and is left out otherwise.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/releng/common.sh"

start() {
  local server lines
  [[ ! -e $dir/env ]] || die "already started in $dir: stop it first"
  mkdir -p "$dir"
  # The file holds the password of the sshd.
  install -m 600 /dev/null "$dir/env"
  trap stop EXIT
  for server in "${servers[@]}"; do
    lines=$("$root/releng/testbed/$server.sh" start "$dir/$server")
    eval "$lines"
    echo "$lines" >>"$dir/env"
  done
  trap - EXIT
  echo "export RANKLINE_TESTBED=$dir" >>"$dir/env"
  cat "$dir/env"
}

check() {
  [[ -s $dir/env ]] || return 1
  # shellcheck source=/dev/null
  source "$dir/env"
  timeout 10 scontrol ping && ssh -n -F "$TESTBED_SSH_CONFIG" "$TESTBED_SSH_HOST" true &&
    { [[ ! -d $dir/gridengine ]] || timeout 10 qstat; }
}

stop() {
  local server status=0
  for server in "${servers[@]}"; do
    "$root/releng/testbed/$server.sh" stop "$dir/$server" || status=1
  done
  rm -f "$dir/env"
  return "$status"
}

[[ $# == 2 && $1 =~ ^(start|check|stop)$ ]] || die "usage: cluster.sh start|check|stop DIR"
dir=$(realpath -m -- "$2")
# sshd comes last, because it hands the schedulers' variables to its logins.
if ((EUID == 0)); then servers=(slurm slurm-pair gridengine sshd); else servers=(slurm slurm-pair sshd); fi
case $1 in
  start) start ;;
  check) check >/dev/null ;;
  stop) stop ;;
esac
