#!/bin/sh
# control.sh start|abandon|look [start]|stop: acts on the job whose folder this file is in.
job=${0%/*}

finish() { echo "$1" >"$job/status.new" && mv "$job/status.new" "$job/status"; }

# Login nodes that share a name share the folder, but not their processes.
elsewhere() { [ "$host" != "$(uname -n)" ]; }

# Process ids are used again, so the command line has to match too. The status is 0 for our
# supervisor, 1 if it has ended, and 2 if there is no telling, as when no process can be started.
alive() {
  kill -0 "$pid" 2>/dev/null || return 1
  if [ -r "/proc/$pid/cmdline" ]; then
    words=$(tr '\0' ' ' <"/proc/$pid/cmdline")
  else
    words=$(ps -ww -o args= -p "$pid")
  fi 2>/dev/null || return 2
  case $words in *" $job/control.sh supervise"*) ;; *) return 1 ;; esac
}

# All that the supervisor started: its descendants, and orphans that are still in its session.
family() {
  ps -A -o pid= -o ppid= -o stat= | awk -v root="$pid" -v known="$* $(pgrep -s "$pid" | tr '\n' ' ')" '
    $3 !~ /^Z/ { parent[$1] = $2 }
    END {
      split(root " " known, seeds, " ")
      for (i in seeds) ours[seeds[i]] = 1
      do {
        grown = 0
        for (p in parent) if (!(p in ours) && parent[p] in ours) grown = ours[p] = 1
      } while (grown)
      for (p in ours) if (p != root && p in parent) printf "%s ", p
    }'
}

pid='' host=''
[ ! -f "$job/pid" ] || read -r pid host <"$job/pid"

case $1 in
  start)
    if command -v setsid >/dev/null; then detach=setsid; else detach='nohup' && set -m; fi
    "$detach" /bin/sh "$0" supervise </dev/null >/dev/null 2>&1 &
    ;;
  supervise)
    # Only one mkdir can succeed, so the job is submitted once however often it is started.
    mkdir "$job/claim" || exit
    echo "$$ $(uname -n)" >"$job/pid.new" && mv "$job/pid.new" "$job/pid"
    trap : HUP TERM
    /bin/sh "$job/submit.sh" >>"$job/submit.out" 2>&1
    finish $?
    ;;
  abandon)
    if mkdir "$job/claim" 2>/dev/null; then
      echo 'Rankline ended before it had submitted this job.' >"$job/submit.out"
      finish 125
    fi
    ;;
  look)
    # In this order: a supervisor writes its status before it ends.
    if [ -n "$pid" ]; then
      echo "pid $pid"
      elsewhere || alive || [ $? = 2 ] || echo gone
    fi
    [ ! -f "$job/status" ] || { read -r status <"$job/status" && echo "status $status"; }
    [ ! -f "$job/limit" ] || echo limit
    [ ! -f "$job/cancelled" ] || echo cancelled
    for mark in "$job"/ranks/*.*; do
      case $mark in *'*') ;; *) echo "rank ${mark##*.}" ;; esac
    done
    # A mark keeps its time when it is renamed, so the oldest tells when the first rank started.
    if [ "${2:-}" = start ] && [ "${mark##*.}" != '*' ]; then
      # shellcheck disable=SC2012
      echo "started $(date -r "$job/ranks/$(ls -tr "$job/ranks" | head -n 1)" +%s)"
    fi 2>/dev/null
    ;;
  stop)
    [ -n "$pid" ] && [ ! -f "$job/status" ] || exit 0
    if elsewhere; then
      echo "it was started on $host, and this login reached $(uname -n)" >&2
      exit 1
    fi
    alive
    case $? in 1) exit 0 ;; 2) echo "cannot tell whose process $pid is" >&2 && exit 1 ;; esac
    touch "$job/cancelled"
    # Asked first, so that mpirun removes its shared memory and srun gives back its nodes.
    left=$(family) tries=0
    # shellcheck disable=SC2086
    kill -TERM $left 2>/dev/null
    while left=$(family "$left") && [ -n "$left" ] && [ $((tries += 1)) -le 15 ]; do sleep 0.2; done
    # shellcheck disable=SC2086
    kill -KILL $left 2>/dev/null
    exit 0
    ;;
esac
