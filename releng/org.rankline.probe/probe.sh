# shellcheck shell=bash
# Drives an installed Eclipse, for releng/check-install and releng/check-eclipses. They set $root,
# $work (a scratch folder) and $home (the Eclipse), and source common.sh.
# shellcheck disable=SC2034 # The variables are for those scripts.

traces=org.rankline.trace.feature.feature.group
benchmarks=org.rankline.bench.feature.feature.group
site=${root:?}/releng/org.rankline.site/target/repository
bundles_info=configuration/org.eclipse.equinox.simpleconfigurator/bundles.info

fail() {
  tail -n 80 "${work:?}/output" | cut -c 1-300 >&2
  die "$@"
}

# Runs that Eclipse for a user whose home is $work/user; any error in its log is a failure.
eclipse() {
  mkdir -p "$work/user"
  (
    unset RANKLINE_CACHE XDG_CACHE_HOME XDG_CONFIG_HOME XDG_STATE_HOME
    export XAUTHORITY=${XAUTHORITY:-$HOME/.Xauthority}
    export HOME=$work/user
    RANKLINE_JAVA_OPTS="-XX:+UseSerialGC -XX:TieredStopAtLevel=1 ${RANKLINE_JAVA_OPTS:-}"
    exec_eclipse "${home:?}" -consoleLog "$@"
  ) >"$work/output" 2>&1 || fail "Eclipse ended with status $?"
  ! grep -qE '^!ENTRY [^ ]+ 4 ' "$work/output" || fail "Eclipse logged an error"
}

director() {
  eclipse -application org.eclipse.equinox.p2.director -data "$work/director" "$@"
}

# Starts the workbench on $work/workspace, and has the probe take the steps $@. See Probe.java.
probe() {
  local version
  cp "$root"/releng/org.rankline.probe/target/org.rankline.probe-*-SNAPSHOT.jar "$work/probe.jar"
  (cd "$work" && "${jar:?}" xf probe.jar META-INF/MANIFEST.MF)
  version=$(sed -n 's/^Bundle-Version: \([0-9a-z.]*\).*/\1/p' "$work/META-INF/MANIFEST.MF")
  cp "$home/$bundles_info" "$work/bundles.info"
  echo "org.rankline.probe,$version,file:$work/probe.jar,4,false" >>"$home/$bundles_info"
  # Eclipse would register itself with the desktop, and log an error where there is none.
  echo org.eclipse.urischeme/skipAutoRegistration=true >"$work/customization.ini"
  eclipse -data "$work/workspace" -pluginCustomization "$work/customization.ini" -probe "$@"
  cp "$work/bundles.info" "$home/$bundles_info"
  grep -qx 'probe: done' "$work/output" || fail "the probe did not finish"
}

# Prints "NAME,VERSION" for each installed bundle.
installed() {
  grep -v '^#' "$home/$bundles_info" | cut -d, -f1,2 | sort
}
