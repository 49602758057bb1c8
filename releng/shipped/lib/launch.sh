# shellcheck shell=bash
# Starts Java for Rankline, and the command that it records. The archives' launchers and the scripts
# in releng both source this.
# It has to run on bash 3.2, which macOS has.
# shellcheck disable=SC2034 # The variables are for those scripts.

cache=${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/rankline
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
read -ra java_options <<<"${RANKLINE_JAVA_OPTS:-}"
# Not inlining large compiled methods again saves a third of the compiler's work on a large trace.
tuning=-XX:InlineSmallCode=500

say() {
  echo "${0##*/}: $*" >&2
}

die() {
  say "$@"
  exit 1
}

need_java() {
  die "$1; Rankline needs Java 17 or later, in JAVA_HOME or else on the PATH"
}

# Makes $java a path.
find_java() {
  if [[ -n ${JAVA_HOME:-} ]]; then
    [[ -x $java ]] || need_java "JAVA_HOME is $JAVA_HOME, which has no bin/java"
  else
    java=$(command -v java) || need_java "there is no java"
  fi
}

# Makes sure that $java is new enough, and sets $java_arch to its processor as Eclipse names it.
check_java() {
  local settings version='java\.specification\.version = (1\.)?([0-9]+)' arch='os\.arch = ([a-z0-9_]+)'
  settings=$("$java" ${java_options[@]+"${java_options[@]}"} -XshowSettings:properties -version 2>&1) ||
    die "$java does not start: $settings"
  [[ $settings =~ $version ]] || need_java "$java does not tell its version"
  ((BASH_REMATCH[2] >= 17)) || need_java "$java is Java ${BASH_REMATCH[2]}"
  [[ $settings =~ $arch ]] || die "$java does not tell its processor"
  java_arch=${BASH_REMATCH[1]/amd64/x86_64}
}

# Exports the variable $1 with the value $2 for Java alone. $for_java gains the property from which
# Java learns the user's value, which is the one that its jobs get.
export_for_java() {
  for_java+=("-Drankline.environment.$1=${!1:-}")
  export "$1=$2"
}

# Java decodes arguments and file names as its locale says. That is ASCII in the C locale, and also
# if any of the user's locales is not installed, of which the program "locale" then complains.
prepare_java_environment() {
  local charset candidate
  for_java=()
  [[ $OSTYPE == linux* ]] || return 0
  # Java suspends its threads with this signal, by default SIGUSR2, and crashes if another sends it.
  export_for_java _JAVA_SR_SIGNUM "${_JAVA_SR_SIGNUM:-60}"
  charset=$(locale charmap 2>&1) || true
  [[ $charset == *' '* || $charset == ANSI_X3.4-1968 || $charset == *ASCII ]] || return 0
  for candidate in C.UTF-8 en_US.UTF-8 $(locale -a 2>/dev/null); do
    if [[ $({ LC_ALL=$candidate locale charmap; } 2>/dev/null) == UTF-8 ]]; then
      export_for_java LC_ALL "$candidate"
      return
    fi
  done
}

# Gives the exported variables the values with which this script was started. Bash adds some, and
# the user may have exported a name that these scripts use, such as $root.
restore_environment() {
  local rankline_entry rankline_name rankline_option
  [[ -r /proc/$$/environ ]] || return 0
  export -n PWD OLDPWD SHLVL
  while LC_ALL=C IFS= read -rd '' rankline_entry; do
    rankline_name=${rankline_entry%%=*}
    case $rankline_name in
      '' | [0-9]* | *[!A-Za-z0-9_]* | _ | BASHOPTS | BASH_VERSINFO | EUID | PPID | UID) ;;
      SHELLOPTS)
        for rankline_option in errexit nounset pipefail; do
          [[ $rankline_entry == *$rankline_option* ]] || set +o "$rankline_option"
        done
        ;;
      *)
        unset -v "$rankline_name"
        export "${rankline_entry?}"
        ;;
    esac
  done 2>/dev/null <"/proc/$$/environ"
}

# Sets $classpath to the command line's jars in the folder $1, in the order of its file "jars".
read_classpath() {
  local name
  [[ $1 != *:* ]] || die "Java cannot run from a path that has a colon: $1"
  classpath=
  while read -r name; do
    classpath+=${classpath:+:}$1/$name.jar
  done <"$1/jars"
}

# Writes the classes that the file $1 lists to the archive $2, which Java maps at start-up instead
# of reading the jars. The archive fits only this Java and this $classpath.
dump_classes() {
  (
    prepare_java_environment
    exec "$java" -Xshare:dump -Xmx256m -XX:SharedClassListFile="$1" -XX:SharedArchiveFile="$2" \
      -cp "$classpath"
  ) >/dev/null 2>&1 </dev/null && return
  rm -f "$2"
  return 1
}

# Succeeds if the link $1 leads to the file $2, and that is as remember_file found it.
is_remembered() {
  [[ $1 -ef $2 && ! $2 -nt $1.time && ! $2 -ot $1.time ]]
}

remember_file() {
  ln -s "$(readlink -f -- "$2")" "$1" && touch -r "$2" "$1.time"
}

# Fills the folder $2 with the jars of the folder $1 and a class archive. The jars are copied
# because Java 17 archives no class from a path with a blank.
copy_for_user() {
  [[ ! -t 2 ]] || say "preparing a quicker start for this Java, once"
  cp "$1"/*.jar "$1/jars" "$2" 2>/dev/null || return
  read_classpath "$2"
  dump_classes "$1/classes.list" "$2/classes.jsa" || true
  remember_file "$2/java" "$java" && remember_file "$2/original" "$1/org.rankline.cli.jar"
}

# Removes the copies $@, oldest first, but for the newest four and those of the last day.
remove_old_copies() {
  (($# <= 4)) || find "${@:1:$#-4}" -maxdepth 0 -mtime +0 -exec rm -rf {} + 2>/dev/null || true
}

# Sets $jars to the user's copy of the folder $1 for this Java, making it at the first start, or to
# $1 if none can be made. Java is checked only then, so that later starts need no second Java.
find_user_copy() {
  local copies=$cache/launcher
  for jars in "$copies"/*; do
    is_remembered "$jars/java" "$java" && is_remembered "$jars/original" "$1/org.rankline.cli.jar" &&
      return
  done
  check_java
  # Named after the time, so that of a job array's tasks only one in ten seconds makes a copy.
  jars=$copies/$(($(date +%s) / 10))
  if mkdir -p "$copies" 2>/dev/null && mkdir -m 700 "$jars" 2>/dev/null; then
    copy_for_user "$1" "$jars" && remove_old_copies "$copies"/* && return
    rm -rf "$jars"
  fi
  jars=$1
}

# Replaces this shell with the command line on $classpath. $1 is a class archive, if there is one.
exec_cli() {
  # Java's own warnings would go to standard output, among the data.
  local vm=(-Xlog:disable '-Xlog:all=warning,cds*=off:stderr' -XX:-UsePerfData
    -Djava.awt.headless=true "$tuning")
  [[ ! -f $1 ]] || vm+=(-XX:SharedArchiveFile="$1")
  shift
  [[ "${RANKLINE_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" == *-XX:+Use*GC* ]] ||
    vm+=(-XX:+UseSerialGC)
  vm+=(${java_options[@]+"${java_options[@]}"} -cp "$classpath")
  ! records_a_command "$@" || record_command "$@"
  exec_java "$java" "${vm[@]}" org.rankline.cli.Main "$@"
}

# Replaces this shell with the Java $1, given the arguments $2...
exec_java() {
  restore_environment
  prepare_java_environment
  exec "$1" ${for_java[@]+"${for_java[@]}"} "${@:2}"
}

# Succeeds if the arguments are those of "record -- COMMAND", and not of record's other forms.
records_a_command() {
  local word
  [[ ${1:-} != --debug ]] || shift
  [[ ${1:-} == record ]] || return
  for word in "$@"; do
    case $word in
      --) break ;;
      -n* | --ranks* | --merge* | --include-dir* | -h* | --help*) return 1 ;;
    esac
  done
}

# Records a command and exits with its status, or with 1 if it succeeded and left no trace. Java
# cannot hand on descriptors, signals or arbitrary bytes, so it only runs before and after: first
# it builds the recorder and writes a plan, which CommandPlan.java describes, and then it saves.
record_command() {
  local plan ranks_folder rankline_additions=() words=() status saved=0
  local signals=(HUP INT QUIT ABRT USR1 USR2 ALRM TERM URG XCPU VTALRM PROF IO)
  [[ $OSTYPE != linux* ]] || signals+=(PWR {34..64})
  plan=$(exec_java "$java" "${vm[@]}" -Drankline.record.plan=/dev/fd/3 \
    org.rankline.cli.Main "$@" 3>&1 >&2) || exit
  [[ -n $plan ]] || exit 0
  eval "$plan"
  if ! type -P -- "${words[0]}" >/dev/null; then
    rmdir -- "$ranks_folder"
    die "${words[0]}: command not found"
  fi
  set +e
  run_as_typed "${words[@]}"
  (exec_java "$java" "${vm[@]}" "-Drankline.record.ranks=$ranks_folder" org.rankline.cli.Main "$@") ||
    saved=1
  # A calling shell leaves its loop or script only if Ctrl+C has killed its child.
  if ((status == 130)); then
    trap - INT
    kill -INT $$
  fi
  exit $((status ? status : saved))
}

# Runs the command $@ for as long as it takes, passes $signals on to it, and sets $status. It leaves
# them ignored, since nothing that was meant for the command may cost its trace.
run_as_typed() {
  local child witness signal caught=() passed=0
  for signal in "${signals[@]}"; do
    # shellcheck disable=SC2064 # Each trap is for one signal.
    trap "caught+=($signal)" "$signal"
  done
  start_witness
  # Without the redirection and the trap, bash gives a command in the background no input, and has
  # it ignore two signals. Those that the user ignores stay ignored.
  (
    trap - INT QUIT
    restore_environment
    for rankline_entry in "${rankline_additions[@]}"; do add_to_variable "$rankline_entry"; done
    exec -- "$@"
  ) <&0 &
  child=$!
  # Bash loses signals and statuses, or spins, if a trap interrupts "wait". So this polls.
  {
    while kill -0 "$child"; do
      read -r _ <&9 || sleep 0.1
      ((passed == ${#caught[@]})) || pass_on
    done
    trap '' "${signals[@]}"
    wait "$child"
    status=$?
    kill -KILL "$witness"
    wait "$witness"
  } 9< <(tick 2>/dev/null) 2>/dev/null
}

# Prints ten lines a second while they are read. It starts no process that could disturb a rank.
tick() {
  trap '' "${signals[@]}"
  while echo; do read -rt 0.1 _; done <> <(:)
}

# Takes NAME=VALUE, or NAME+S=VALUE to append to a list whose separator is the character S.
add_to_variable() {
  local rankline_name=${1%%[+=]*} rankline_sign=${1%%=*} rankline_before=
  [[ $rankline_sign != *+* ]] || rankline_before=${!rankline_name:+${!rankline_name}${rankline_sign#*+}}
  export "$rankline_name=$rankline_before${1#*=}"
}

# The terminal and the schedulers signal a whole group of processes, the command among them, and a
# second signal would make mpirun abort or a program checkpoint twice. A shell cannot ask who was
# signalled, so it keeps an idle process beside the command, which dies of such a signal.
start_witness() {
  (
    trap - INT QUIT
    ulimit -c 0
    exec tail --pid=$$ -f /dev/null
  ) >/dev/null 2>&1 &
  witness=$!
  while [[ /proc/$witness/exe -ef /proc/$$/exe ]]; do sleep 0.01; done
}

# Succeeds if the witness has died of a signal, or is about to.
witness_was_signalled() {
  local name value
  while read -r name value; do
    [[ $name != ShdPnd: || $value == *[!0]* ]] || return 1
  done <"/proc/$witness/status"
  return 0
}

# Sends the signals that were caught to the command, unless that has got them too.
pass_on() {
  local last delivered=
  # The sender may signal one process after the other.
  sleep 0.1
  last=${#caught[@]}
  if witness_was_signalled; then
    last=${#caught[@]}
    ! shares_our_group "$child" || delivered=1
    start_witness
  fi
  for (( ; passed < last; passed++)); do
    [[ -n $delivered ]] || kill -s "${caught[passed]}" "$child"
  done
}

shares_our_group() {
  local line ours its
  read -r line </proc/$$/stat && read -r _ _ ours _ <<<"${line##*)}" &&
    read -r line <"/proc/$1/stat" && read -r _ _ its _ <<<"${line##*)}" && [[ $ours == "$its" ]]
}

# Replaces this shell with the Eclipse installed in folder $1; the other arguments go to Eclipse.
exec_eclipse() {
  # An installation that is read-only keeps its state below user.home, which ignores HOME.
  local home=$1 vm=(-Xmx1g "$tuning" ${HOME:+"-Duser.home=$HOME"})
  shift
  [[ $(uname -s) == Darwin ]] && vm+=(-XstartOnFirstThread -Xdock:name=Rankline)
  read -ra java_options <<<"${RANKLINE_JAVA_OPTS:-}"
  prepare_java_environment
  exec "$java" "${vm[@]}" ${for_java[@]+"${for_java[@]}"} ${java_options[@]+"${java_options[@]}"} \
    -jar "$home"/plugins/org.eclipse.equinox.launcher_*.jar "$@"
}

# Sets $open to the application's arguments for the files $2..., and makes sure that there is a
# display. $1 is the command line, for those who have none.
read_start_arguments() {
  local cli=$1 file
  shift
  open=()
  for file in "$@"; do
    if [[ $file == -h || $file == --help ]]; then
      cat <<HELP
Usage: ${0##*/} [FILE...]
Starts Rankline and opens the files. For the command line, see: $cli --help

  RANKLINE_WORKSPACE  the workspace folder (default: ~/rankline-workspace)
  RANKLINE_JAVA_OPTS  options for Java, such as -Xmx512m
  JAVA_HOME           Java 17 or later (default: the java on the PATH)
HELP
      exit
    fi
    [[ -f $file ]] || die "no such file: $file"
    [[ $file == /* ]] || file=$PWD/$file
    open+=(--open "$file")
  done
  [[ $(uname -s) != Linux || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] ||
    die "there is no display; log in with ssh -X, or use the command line: $cli --help"
}

# Replaces this shell with the application in the folder $1, opening the files of $open.
exec_application() {
  local workspace=${RANKLINE_WORKSPACE:-$HOME/rankline-workspace}
  if ! mkdir -p -- "$workspace" 2>/dev/null || [[ ! -w $workspace ]]; then
    die "cannot write to the workspace $workspace; name another folder in RANKLINE_WORKSPACE"
  fi
  say "opening the workspace $workspace"
  exec_eclipse "$1" -data "$workspace" ${open[@]+"${open[@]}"}
}

has_gtk() {
  [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) == *libgtk-3.so* ]]
}
