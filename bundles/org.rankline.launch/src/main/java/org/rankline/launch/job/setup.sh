# shellcheck shell=sh disable=SC1090
# Runs the set-up lines, which are the arguments. What they print is shown only if one fails.
rankline_log=$(mktemp) || exit
case $* in
  *module* | *ml\ *)
    # Only a login shell is given the module command.
    for rankline_file in /etc/profile.d/*lmod.sh /etc/profile.d/modules.sh; do
      if ! command -v module && [ -r "$rankline_file" ]; then . "$rankline_file"; fi
    done >/dev/null 2>&1
    ;;
esac
rankline_fail() {
  { printf 'this set-up line %s: %s' "$1" "$rankline_lines"; cat "$rankline_log"; } >&2
  rm -f "$rankline_log"
  exit 125
}
rankline_lines=
for rankline_line; do
  set --
  rankline_lines="$rankline_lines$rankline_line
"
  # An "if" or a quotation may go on in the next line.
  case $rankline_line in *\\ | *'&&' | *'|') continue ;; esac
  (eval "rankline_parse() { $rankline_lines :; }") >"$rankline_log" 2>&1 || continue
  eval "$rankline_lines" >"$rankline_log" 2>&1 </dev/null || rankline_fail failed
  rankline_lines=
done
[ -z "$rankline_lines" ] || rankline_fail 'is not valid shell'
rm -f "$rankline_log"
