# shellcheck shell=bash
# Installs system packages. Source common.sh first.

has_apt() {
  command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

is_installed() {
  # The t64 name is the same library on Debian 13 and Ubuntu 24.04.
  [[ $(dpkg-query -W -f='${Status};' "$1" "${1}t64" 2>/dev/null) == *"ok installed"* ]]
}

# Looks for what a Debian package gives, on a system that does not have that package.
is_provided() {
  case $1 in
    libgtk-3-0) has_gtk ;;
    fonts-dejavu-core) [[ -n $(fc-list 2>/dev/null) ]] ;;
    fontconfig) command -v fc-list ;;
    linux-perf) command -v perf ;;
    xvfb) command -v xvfb-run ;;
    openmpi-bin) command -v ompi_info ;;
    libopenmpi-dev) command -v mpicc ;;
    mpich) command -v mpiexec.mpich ;;
    libmpich-dev) command -v mpicc.mpich ;;
    libc6-dev) [[ -e /usr/include/stdio.h ]] || command -v xcrun ;;
    otf2-tools) command -v otf2-print ;;
    libopen-trace-format2-dev) command -v otf2-config ;;
    python3-otf2) python3 -c "import otf2" 2>/dev/null ;;
    *) command -v "$1" ;;
  esac >/dev/null
}

# Makes sure that the named Debian packages are there. Fails, saying what is missing, if it cannot.
need_packages() {
  local name missing=() present=is_provided as_root=()
  has_apt && present=is_installed
  for name in "$@"; do
    "$present" "$name" || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  if ! has_apt; then
    say "please install what Debian calls: ${missing[*]}"
    return 1
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "there is no sudo; please run as root: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "installing${as_root[0]:+ through sudo}: ${missing[*]}"
  local apt=(${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive
    apt-get -qq -o DPkg::Lock::Timeout=300)
  # One unreachable third-party source fails the update, yet leaves the lists that matter.
  "${apt[@]}" update >&2 || say "the package lists could not all be updated"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 && return
  say "the installation failed; please run as root: apt-get install ${missing[*]}"
  return 1
}
