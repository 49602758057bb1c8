# shellcheck shell=bash
# Starts Java for Rankline. The archives' launchers and the scripts in releng both source this.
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
  "$java" -Xshare:dump -Xmx256m -XX:SharedClassListFile="$1" -XX:SharedArchiveFile="$2" \
    -cp "$classpath" >/dev/null 2>&1 </dev/null && return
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
  exec "$java" "${vm[@]}" ${java_options[@]+"${java_options[@]}"} -cp "$classpath" \
    org.rankline.cli.Main "$@"
}

# Replaces this shell with the Eclipse installed in folder $1; the other arguments go to Eclipse.
exec_eclipse() {
  # An installation that is read-only keeps its state below user.home, which ignores HOME.
  local home=$1 vm=(-Xmx1g "$tuning" ${HOME:+"-Duser.home=$HOME"})
  shift
  [[ $(uname -s) == Darwin ]] && vm+=(-XstartOnFirstThread -Xdock:name=Rankline)
  read -ra java_options <<<"${RANKLINE_JAVA_OPTS:-}"
  exec "$java" "${vm[@]}" ${java_options[@]+"${java_options[@]}"} \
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
