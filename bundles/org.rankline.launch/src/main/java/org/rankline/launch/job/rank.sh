#!/bin/sh
# Runs one rank, and leaves its fate in the name of a file: HOST.PID.running, then .stopped if it
# was told to end, or .STATUS. That is known even where the scheduler keeps no accounts.
mark=$RANKLINE_JOB/ranks/$(uname -n).$$
: >"$mark.running" || exit

# Grid Engine kills at the time limit just as qdel does, without a word. So one rank notes when
# the limit is near.
clock=
if [ -r "${SGE_JOB_SPOOL_DIR:-/nowhere}/config" ] && mkdir "$RANKLINE_JOB/clock" 2>/dev/null; then
  used=$(ps -o etimes= -p "$(cat "$SGE_JOB_SPOOL_DIR/pid")")
  left=$(awk -F '[=:]' -v used="$used" '$1 == "h_rt" && $2 ~ /^[0-9]/ {
    limit = (NF > 2 ? $2 * 3600 + $3 * 60 + $4 : $2) - used - 2
    printf "%d", (limit > 0 ? limit : 0) }' "$SGE_JOB_SPOOL_DIR/config")
  if [ -n "$left" ]; then
    (
      trap 'kill $!; exit' TERM
      sleep "$left" &
      wait $! && : >"$RANKLINE_JOB/limit"
    ) >/dev/null 2>&1 &
    clock=$!
  fi
fi

# It also kills only the launcher's process group, and each rank leads a group of its own. So a
# rank that has lost its parent ends that group.
guard=
if [ -n "${SGE_JOB_SPOOL_DIR:-}" ] && [ -r "/proc/$$/stat" ]; then
  (
    trap 'kill $!; exit' TERM
    while read -r _ _ _ parent _ <"/proc/$$/stat" && [ "$parent" = "$PPID" ]; do
      sleep 3 &
      wait $!
    done
    kill -s KILL -- "-$$"
  ) >/dev/null 2>&1 &
  guard=$!
fi

stopped=
trap 'stopped=stopped' HUP INT TERM
# Schedulers and launchers pass these to the whole group; they are the program's business.
trap : USR1 USR2
"$@"
status=$?
for helper in $clock $guard; do kill "$helper" 2>/dev/null; done
mv "$mark.running" "$mark.${stopped:-$status}"
exit "$status"
