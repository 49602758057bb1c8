#!/usr/bin/env bash
# A real OpenSSH server on loopback with throw-away keys, for tests.
#
#   env=$(sshd.sh start DIR) && eval "$env"     # the same lines are kept in DIR/env
#   ssh -F "$TESTBED_SSH_CONFIG" "$TESTBED_SSH_HOST" COMMAND     # scp and sftp likewise
#   sshd.sh stop DIR                            # ends open connections; the log stays in DIR
#
# Logins are the calling user's, start in DIR/home and have it as HOME; ~/.ssh is never read.
# They get the SLURM_CONF, SGE_* and OMPI_* variables that were exported at start, so evaluate
# a scheduler's environment first and the server acts as that cluster's login node.
# Started by root, it also takes the throw-away password $TESTBED_SSH_PASSWORD, which the host
# $TESTBED_SSH_PASSWORD_HOST asks for. Only this server knows it: no account of the machine changes.
# Either host with -sessions-N after its name, for N from 0 to 2, leads to a port with MaxSessions N.
# Outside DIR, sshd run by root needs the empty folder /run/sshd.
# Missing Debian packages are installed; on a machine with systemd
# openssh-server also enables its own system service, which this script neither uses nor touches.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/releng/testbed/common.sh"

write_config() {
  local port name limit passed="HOME=$dir/home"
  port=$(free_ports 24100 4)
  for name in $(compgen -e); do
    case $name in SLURM_CONF | SGE_* | OMPI_*) passed+=" \"$name=${!name}\"" ;; esac
  done
  # The clients of gridengine.sh are found through PATH.
  [[ -z ${SGE_ROOT:-} ]] || passed+=" \"PATH=$PATH\""
  cat >"$dir/sshd_config" <<EOF
$(seq -f 'ListenAddress 127.0.0.1:%g' "$port" $((port + 3)))
HostKey $dir/host_key
PidFile $dir/sshd.pid
AuthorizedKeysFile $dir/client_key.pub
AllowUsers $(id -un)
AuthenticationMethods publickey${password:+ password}
PermitRootLogin yes
StrictModes no
UsePAM no
PermitUserRC no
DisableForwarding yes
PrintMotd no
PrintLastLog no
MaxStartups 100
Subsystem sftp internal-sftp -d $dir/home
SetEnv $passed
EOF
  : >"$dir/ssh_config"
  for limit in 0 1 2; do
    printf 'Match LocalPort %s\n  MaxSessions %s\n' $((port + 1 + limit)) "$limit" >>"$dir/sshd_config"
    printf 'Host testbed*-sessions-%s\n  Port %s\n' "$limit" $((port + 1 + limit)) >>"$dir/ssh_config"
  done
  cat >>"$dir/ssh_config" <<EOF
Host testbed-password testbed-password-sessions-?
  PreferredAuthentications password
  BatchMode no
Host testbed testbed-password testbed*-sessions-?
  HostName 127.0.0.1
  Port $port
  User $(id -un)
  IdentityFile $dir/client_key
  IdentitiesOnly yes
  IdentityAgent none
  UserKnownHostsFile $dir/known_hosts
  GlobalKnownHostsFile /dev/null
  StrictHostKeyChecking yes
  BatchMode yes
  ConnectTimeout 10
EOF
  echo "$(seq -s , -f '[127.0.0.1]:%g' "$port" $((port + 3))) $(<"$dir/host_key.pub")" >"$dir/known_hosts"
  # Debian's bash reads this file for a command that comes from sshd.
  echo 'cd' >"$dir/home/.bashrc"
  echo "export TESTBED_SSH_CONFIG=$dir/ssh_config TESTBED_SSH_HOST=testbed TESTBED_SSH_PORT=$port" >"$dir/env"
  [[ -z $password ]] ||
    echo "export TESTBED_SSH_PASSWORD_HOST=testbed-password TESTBED_SSH_PASSWORD=$password" >>"$dir/env"
}

# With a password, sshd gets a mount namespace of its own, in which DIR/shadow is /etc/shadow.
launch_sshd() {
  local sshd=(/usr/sbin/sshd -f "$dir/sshd_config" -E "$dir/sshd.log")
  if [[ -n $password ]]; then
    echo "root:$(openssl passwd -6 -stdin <<<"$password"):::::::" >"$dir/shadow"
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount sh -c 'mount --bind "$0" /etc/shadow && exec "$@"' "$dir/shadow" "${sshd[@]}"
  else
    "${sshd[@]}"
  fi
}

start() {
  local key password=
  gone sshd || die "already running in $dir"
  need_packages openssh-server openssh-client iproute2 openssl procps
  mkdir -p "$dir/home"
  chmod 700 "$dir"
  if ((EUID == 0)); then
    mkdir -p /run/sshd
    password=$(openssl rand -hex 16)
  fi
  for key in host_key client_key; do
    rm -f "$dir/$key" "$dir/$key.pub"
    ssh-keygen -q -t ed25519 -N '' -C testbed -f "$dir/$key"
  done
  write_config
  trap 'tail -n 5 "$dir/sshd.log" >&2; stop' EXIT
  launch_sshd
  wait_until 10 running sshd || die "sshd did not start"
  ssh -n -F "$dir/ssh_config" testbed true || die "cannot log in"
  trap - EXIT
  cat "$dir/env"
}

stop() {
  local connections=()
  # Each open connection is a child of the listener and would outlive it.
  gone sshd || mapfile -t connections < <(ps -o pid= --ppid "$(<"$dir/sshd.pid")" | tr -d ' ')
  stop_daemons sshd
  ((${#connections[@]} == 0)) || kill "${connections[@]}" 2>/dev/null || true
  rm -f "$dir/host_key" "$dir/client_key" "$dir/shadow" "$dir/env"
}

[[ $# == 2 && $1 =~ ^(start|stop)$ ]] || die "usage: sshd.sh start|stop DIR"
dir=$(realpath -m -- "$2")
[[ $dir =~ ^[A-Za-z0-9_./+-]{2,}$ ]] || die "DIR may hold only A-Z a-z 0-9 _ . / + -: $dir"
if [[ $1 == start ]]; then start; else stop; fi
