# shellcheck shell=sh
# Functions that describe a target's tools, for any POSIX shell. Probe.java appends the calls.
# An answer is a line of tab-separated fields after "@probe"; other output is passed over.

tell() {
  printf '\n@probe'
  for field in "$@"; do
    printf '\t%s' "$(printf %s "$field" | tr '\t\n' '  ')"
  done
  printf '\n'
}

# Ends the search for Java, by succeeding, at one of version 11 or later.
java_at() {
  path=$(command -v "$1") || return 1
  version=$("$path" -Xmx32m -version 2>&1 </dev/null | sed -n 's/^[^ ]* version "\([0-9][^"]*\)".*/\1/p')
  [ -n "$version" ] || return 1
  if [ "${version%%[!0-9]*}" -lt 11 ]; then
    tell old-java "$path" "$version"
    return 1
  fi
  tell java "$path" "$version"
}

launcher_at() {
  path=$(command -v "$1") || return 0
  said=$("$path" --version 2>&1 </dev/null)
  case $said in
    *'(Open MPI)'* | *'(OpenRTE)'*)
      version=$(printf '%s\n' "$said" | sed -n 's/.*(Open[ MPIRTE]*) \([^ ]*\).*/\1/p')
      libraries=$("$(dirname "$path")/ompi_info" --path libdir --parsable 2>/dev/null </dev/null |
        sed -n 's/^path:libdir://p')
      jar=
      for file in "${XDG_CACHE_HOME:-$HOME/.cache}/rankline/mpi/openmpi-$version" "$libraries"; do
        if [ -f "$file/mpi.jar" ]; then jar=$file/mpi.jar; fi
      done
      # The jar is of no use without its native half.
      [ -e "$libraries/libmpi_java.so" ] || [ -e "$libraries/libmpi_java.dylib" ] || jar=
      tell launcher "$1" OPEN_MPI "$version" "$libraries" "$jar"
      ;;
    *HYDRA* | *'Intel(R) MPI'*)
      tell launcher "$1" MPICH "$(printf '%s\n' "$said" | sed -n 's/^ *Version: *//p')" '' ''
      ;;
  esac
}

# Asks the compiler's own mpi.h, since a wrapper's name says little. Takes the command's words.
compiler_at() {
  path=$(command -v "$1") || return 0
  said=$("$@" -E -x c - 2>/dev/null <<'SOURCE'
#include <mpi.h>
#if defined OPEN_MPI
rankline_mpi OPEN_MPI_KIND OMPI_MAJOR_VERSION . OMPI_MINOR_VERSION . OMPI_RELEASE_VERSION
#elif defined MPICH_VERSION
rankline_mpi MPICH_KIND MPICH_VERSION
#else
rankline_mpi UNKNOWN_KIND MPI_VERSION . MPI_SUBVERSION
#endif
SOURCE
  ) || return 0
  said=$(printf '%s\n' "$said" | sed -n '/^#/d; /rankline_mpi/,$p' | tr -d ' "\n')
  said=${said#rankline_mpi}
  # Links give one compiler several names, which should share what it has built.
  path=$(readlink -f "$path" 2>/dev/null || printf %s "$path")
  tell compiler "${said%%_KIND*}" "${said#*_KIND}" "$path $("$@" -show 2>/dev/null </dev/null)" "$@"
}

# On a Cray the plain cc is the MPI's compiler. Elsewhere it may find mpi.h, and yet not link.
system_compiler() {
  if command -v mpicc >/dev/null; then return; fi
  if printf '#include <mpi.h>\nint main(void) { return MPI_Init(0, 0); }\n' |
    cc -x c - -o /dev/null >/dev/null 2>&1; then
    compiler_at cc
  fi
}

# Prints the cores that this process may use. Like Open MPI, it counts a core's threads as one.
usable_cores() {
  [ -r /proc/self/status ] || { sysctl -n hw.physicalcpu 2>/dev/null; return; }
  awk '/^Cpus_allowed_list:/ {
    for (i = split($2, ranges, ","); i > 0; i--) {
      last = split(ranges[i], ends, "-")
      for (cpu = ends[1] + 0; cpu <= ends[last] + 0; cpu++) {
        file = "/sys/devices/system/cpu/cpu" cpu "/topology/thread_siblings_list"
        if ((getline core <file) <= 0) core = cpu
        close(file)
        if (!seen[core]++) cores++
      }
    }
    print cores }' /proc/self/status
}

# Tells how many ranks Open MPI places on the hosts of the file $1, or else here, at no more than $2
# on each unless that is 0. A host without a count is taken to be like this one.
count_slots() {
  # Inside an allocation the scheduler has given out the slots.
  [ -z "${SLURM_JOB_ID:-}${PBS_NODEFILE:-}${PE_HOSTFILE:-}${LSB_JOBID:-}" ] || return 0
  tell slots "$(if [ -n "$1" ]; then cat -- "$1" 2>/dev/null; else echo here; fi |
    awk -v cores="$(usable_cores)" -v most="$2" '
      { sub(/[#\r].*/, "") }
      NF && match($0, /[ \t](slots|count|cpu) *= *[0-9]+/) {
        count = substr($0, RSTART, RLENGTH); sub(/.*= */, "", count); slots[$1] += count; next }
      NF { slots[$1] = ++lines[$1] > 1 ? lines[$1] : cores }
      END { for (host in slots) sum += (most > 0 && slots[host] > most) ? most : slots[host]; print sum }')"
}

tell system "$(uname -s)-$(uname -m)" "$(getconf _NPROCESSORS_ONLN)"
