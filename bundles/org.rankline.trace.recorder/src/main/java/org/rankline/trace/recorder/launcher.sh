# shellcheck shell=sh
# Prints which MPI the command "$@" starts, then that MPI's mpicc if one is found.
# $launcher is the command's mpirun, or empty.
kind_of() {
  case $1 in
    *'Open MPI'* | *OpenRTE* | *open-mpi* | *openmpi* | *libopen-pal*) echo OPEN_MPI ;;
    *HYDRA* | *MPICH* | *mpich* | *'Intel(R) MPI'* | *libmpi.so.12*) echo MPICH ;;
    *) echo UNKNOWN ;;
  esac
}

# Ends the script if $1 is an mpicc of the right kind. Only Open MPI's knows --showme.
offer() {
  command -v "$1" >/dev/null || return 0
  if "$1" --showme:version >/dev/null 2>&1; then its=OPEN_MPI; else its=MPICH; fi
  if [ "$kind" = UNKNOWN ] || [ "$kind" = "$its" ]; then
    command -v "$1"
    exit
  fi
}

kind=UNKNOWN
path=$(command -v "${launcher:-}") && kind=$(kind_of "$("$path" --version 2>&1)")
# With srun, or with no launcher at all, the program's libraries tell.
for word in "$@"; do
  [ "$kind" = UNKNOWN ] || break
  if program=$(command -v -- "$word") && [ -f "$program" ]; then
    kind=$(kind_of "$(ldd "$program" 2>/dev/null | grep -E 'libmpi|libopen-pal')")
  fi
done
echo "$kind"

# The compiler lies beside the launcher, or beside what that links to, with the same suffix.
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
