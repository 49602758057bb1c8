# shellcheck shell=bash
# Shared by the test servers' scripts, which set $root before they source it and $dir before they call it.
# A server's daemon NAME has its pid in $dir/NAME.pid.
. "${root:?}/releng/common.sh"
. "$root/releng/packages.sh"

# Prints the first of $2 adjacent unused ports, among the 4000 from $1.
# Choose $1 below the kernel's ephemeral range.
free_ports() {
  local port
  for _ in {1..50}; do
    port=$(($1 + RANDOM % 4000))
    [[ -n $(ss -Htan "sport >= :$port and sport < :$((port + $2))") ]] || { echo "$port"; return; }
  done
  die "found no free port"
}

# Repeats the command $2... until it succeeds, for at most $1 seconds.
wait_until() {
  local deadline=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.1
  done
}

# Starts the command $2..., which must stay in the foreground, as the daemon $1.
launch() {
  setsid "${@:2}" </dev/null >>"${dir:?}/$1.out" 2>&1 &
  echo $! >"$dir/$1.pid"
}

# Pids are reused, so a recorded one counts only while its process still names $dir:
# in its command line, or as Grid Engine's root.
running() {
  local pid
  pid=$(cat "$dir/$1.pid" 2>/dev/null) && [[ -n $pid ]] || return
  grep -qsaF -- "$dir/" "/proc/$pid/cmdline" || grep -qszxF -- "SGE_ROOT=$dir/root" "/proc/$pid/environ"
}

gone() { ! running "$1"; }

stop_daemons() {
  local daemon pid
  for daemon in "$@"; do
    if running "$daemon"; then
      pid=$(<"$dir/$daemon.pid")
      kill "$pid"
      wait_until 10 gone "$daemon" || kill -KILL "$pid"
    fi
    rm -f "$dir/$daemon.pid"
  done
}

start_munged() {
  # --force: DIR may lie below a private folder, as one from mktemp -d does.
  launch munged munged --foreground --force --socket "$dir/munge.sock" --key-file "$dir/munge.key" \
    --pid-file "$dir/munged.pid" --seed-file "$dir/munge.seed"
  wait_until 10 test -S "$dir/munge.sock" || die "munged did not start"
}

# Open MPI must accept root and more ranks than cores, and talk over loopback only.
# Naming the pml spares every rank the search for network cards.
open_mpi_variables() {
  echo "export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1"
  echo "export OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1"
  echo "export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1"
}
