# shellcheck shell=sh
# Functions that find which MPI a command uses, and its compiler. ProgramMpi.java appends the calls.
# An answer is a line of tab-separated fields after "@mpi"; other output is passed over.

tell() {
  printf '\n@mpi'
  printf '\t%s' "$@"
  printf '\n'
}

# Sets $library to the MPI library that the file $1 loads, $soname to its name, $abi to the family
# whose handles and constants it has, and $maker to that of its launcher. Fails if there is none.
read_libraries() {
  loaded=$(ldd "$1" 2>/dev/null) || return
  line=$(printf '%s\n' "$loaded" |
    grep -E '^[[:space:]]*libmpi(_abi|_ibm|(ch)?(_(cray|gnu|intel|nvidia|amd|aocc)[_0-9]*)?)\.so') ||
    return
  line=$(printf '%s\n' "$line" | sed -n '1s/^[[:space:]]*//p')
  soname=${line%% *}
  library=${line#*=> }
  library=${library% (0x*}
  case $soname in
    libmpi_abi.*) abi=STANDARD ;;
    libmpi.so.12 | libmpich* | libmpi_[cgn]* | libmpi_intel* | libmpi_a*) abi=MPICH ;;
    libmpi.so.[24]0 | libmpi_ibm.*) abi=OPEN_MPI ;;
    *) abi=UNKNOWN ;;
  esac
  # Open MPI 1.10 had the same number as MPICH.
  case $abi$loaded in MPICH*libopen-pal* | UNKNOWN*libopen-pal*) abi=OPEN_MPI ;; esac
  case $abi$loaded in
    STANDARD*libopen-pal*) maker=OPEN_MPI ;;
    STANDARD*) maker=MPICH ;;
    *) maker=$abi ;;
  esac
}

# Tells which of the words "$@" name programs, and what the first with an MPI links.
read_words() {
  index=-1 soname=
  for word in "$@"; do
    index=$((index + 1))
    command -v -- "$word" >/dev/null 2>&1 || continue
    file=$(command -v -- "$word")
    case $file in
      */*) if [ ! -f "$file" ] || [ ! -x "$file" ]; then continue; fi ;;
    esac
    tell executable "$index" "$file"
    if [ -z "$soname" ] && read_libraries "$file"; then
      tell program "$index" "$abi" "$maker" "$soname" "$library"
      case $loaded in *libasan* | *libclang_rt.asan*) tell sanitized ;; esac
    fi
  done
}

# Ends the script if what the compiler "$@" builds loads the very library $wanted. Tells of it in
# any case, since a compiler of another installation serves if its ABI is the same.
try() {
  command -v "$1" >/dev/null || return 0
  case $tried in *"<$*>"*) return 0 ;; esac
  tried="$tried<$*>"
  "$@" -shared -fPIC -o "$scratch/probe.so" "$scratch/probe.c" >/dev/null 2>&1 || return 0
  read_libraries "$scratch/probe.so" || return 0
  # shellcheck disable=SC3013 # Every shell on Linux has -ef.
  if [ "$library" -ef "$wanted" ]; then
    tell compiler SAME "$abi" "$soname" "$*"
    exit
  fi
  if [ -f "$library" ]; then found=OTHER; else found=MISSING; fi
  tell compiler "$found" "$abi" "$soname" "$*"
}

# $1 is the library that the compilers are tried for.
start_trying() {
  wanted=$1 tried=
  scratch=$(mktemp -d) || exit
  trap 'rm -rf "$scratch"' EXIT
  printf '#include <mpi.h>\nint probe(void) { return MPI_Finalize(); }\n' >"$scratch/probe.c"
}

# Tries the compiler $1 for the library $2. It may be one path with blanks in it, or a program and
# its options.
try_named() {
  start_trying "$2"
  set -f
  # shellcheck disable=SC2086
  if command -v "$1" >/dev/null; then try "$1"; else try $1; fi
}

try_folder() {
  for name in mpicc_abi mpicc mpigcc mpiicx mpicc.openmpi mpicc.mpich; do
    if [ "$name" != mpicc_abi ] || [ "$family" = STANDARD ]; then try "$1/$name"; fi
  done
}

# Looks for the compiler of the library $2, whose ABI is $1. $3 is the command's launcher, or empty.
find_for_library() {
  family=$1
  start_trying "$2"
  case $family in
    MPICH) try mpicc.mpich ;;
    STANDARD) try mpicc_abi ;;
  esac
  try mpicc
  [ "$family" != OPEN_MPI ] || try mpicc.openmpi
  # An installation has its library in PREFIX/lib, or up to two folders below that.
  for folder in "$2" "$(readlink -f "$2")"; do
    folder=${folder%/*}
    for _ in 1 2 3; do
      folder=${folder%/*}
      try_folder "$folder/bin"
    done
  done
  if path=$(command -v "$3"); then try_folder "${path%/*}"; fi
  rest=$PATH:
  while [ -n "$rest" ]; do
    try_folder "${rest%%:*}"
    rest=${rest#*:}
  done
  # Cray's compilers add MPI by themselves.
  try cc
}

# Tells which MPI the launcher $1 belongs to, and sets $kind.
read_launcher() {
  case $("$1" --version 2>&1) in
    *'Open MPI'* | *OpenRTE* | *open-mpi* | *openmpi*) kind=OPEN_MPI ;;
    *HYDRA* | *MPICH* | *mpich* | *'Intel(R) MPI'*) kind=MPICH ;;
    *) kind=UNKNOWN ;;
  esac
  tell launcher "$kind"
}

# Ends the script if $1 is an mpicc of the launcher's kind. Only Open MPI's knows --showme.
offer() {
  command -v "$1" >/dev/null || return 0
  if "$1" --showme:version >/dev/null 2>&1; then its=OPEN_MPI; else its=MPICH; fi
  if [ "$kind" = UNKNOWN ] || [ "$kind" = "$its" ]; then
    tell compiler SAME "$its" '' "$(command -v "$1")"
    exit
  fi
}

# For a script or an interpreter, which links no MPI. The compiler lies beside the launcher $1, or
# beside what that links to, with the same suffix.
find_for_launcher() {
  path=$(command -v "$1")
  while [ -n "$path" ]; do
    name=${path##*/}
    case $name in *.*) offer "${path%/*}/mpicc.${name#*.}" ;; esac
    offer "${path%/*}/mpicc"
    link=$(readlink "$path") || break
    case $link in /*) path=$link ;; *) path=${path%/*}/$link ;; esac
  done
  offer mpicc
  case $kind in
    OPEN_MPI) offer mpicc.openmpi ;;
    MPICH) offer mpicc.mpich ;;
  esac
}
