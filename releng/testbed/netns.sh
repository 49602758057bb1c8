#!/usr/bin/env bash
# Hosts for tests, made of network namespaces: NAME-1, NAME-2... on a switch, NAME-0. Needs root.
# Nothing is added to this machine's own network, and no route leads out.
#
#   netns.sh start NAME COUNT RATE   # every link carries RATE, as tc writes it: 400mbit
#   netns.sh slow NAME A B RATE      # the link between hosts number A and B, both ways
#   netns.sh run HOST WORD...        # a shell command on a host, as ssh would run it
#   netns.sh stop NAME
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
net=10.213.0

die() { echo "netns.sh: $*" >&2; exit 1; }

# Sets the rate from host $2 to host $3 of $1. HTB is in kernels that lack netem.
shape() {
  tc -n "$1-$2" class replace dev eth0 parent 1: classid "1:$3" htb rate "$4" burst 16k cburst 16k quantum 1514
}

start() {
  local count=$1 rate=$2 host peer
  ip netns add "$name-0"
  trap stop EXIT
  ip -n "$name-0" link add switch type bridge
  ip -n "$name-0" link set switch up
  for ((host = 1; host <= count; host++)); do
    ip netns add "$name-$host"
    ip -n "$name-0" link add "port$host" type veth peer name eth0 netns "$name-$host"
    ip -n "$name-0" link set "port$host" master switch up
    ip -n "$name-$host" address add "$net.$host/24" dev eth0
    ip -n "$name-$host" link set lo up
    ip -n "$name-$host" link set eth0 up
    tc -n "$name-$host" qdisc add dev eth0 root handle 1: htb
    for ((peer = 1; peer <= count; peer++)); do
      shape "$name" "$host" "$peer" "$rate"
      tc -n "$name-$host" filter add dev eth0 parent 1: protocol ip u32 \
        match ip dst "$net.$peer/32" flowid "1:$peer"
    done
  done
  trap - EXIT
}

stop() {
  local space
  for space in $(ip netns list | cut -d ' ' -f 1); do
    if [[ $space =~ ^"$name"-[0-9]+$ ]]; then
      ip netns pids "$space" | xargs -r kill -KILL || true
      ip netns delete "$space"
    fi
  done
}

(($# >= 2)) || die "usage: netns.sh start|slow|run|stop NAME ..."
verb=$1 name=$2
shift 2
case $verb in
  start) start "$@" ;;
  slow)
    shape "$name" "$1" "$2" "$3"
    shape "$name" "$2" "$1" "$3"
    ;;
  run) exec ip netns exec "$name" unshare --uts sh -c "hostname $name || exit; $*" ;;
  stop) stop ;;
  *) die "there is no verb $verb" ;;
esac
