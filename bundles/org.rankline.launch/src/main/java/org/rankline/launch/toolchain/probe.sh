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

tell system "$(uname -s)-$(uname -m)" "$(getconf _NPROCESSORS_ONLN)"
