# shellcheck shell=sh
# Asks binutils, or a stand-in, about addresses. Binutils.java adds the calls of `binary`, and
# Listing.java reads what they print.
export LC_ALL=C
# The tools are not to fetch anything.
unset DEBUGINFOD_URLS

tool() {
  command -v "$1" || command -v "llvm-$1" || command -v "eu-$1"
}
addr2line=$(tool addr2line)
readelf=$(tool readelf)
nm=$(tool nm)

# The functions below print lines that begin with an address of 16 digits and a kind.
padded='function padded(digits) { return substr("0000000000000000", length(digits) + 1) digits }'

# "START 1 SIZE TYPE NAME" for each function that has a size, and for each stub.
functions() {
  for table in '' -D; do
    "$nm" -B -S -C --defined-only --synthetic $table "$1" ||
      "$nm" -B -S -C --defined-only $table "$1"
  done | awk "$padded"'
    $2 ~ /^[0-9a-f][0-9a-f]+$/ && $3 ~ /^[TtWwi]$/ { $1 = padded($1) " 1"; print; next }
    $2 ~ /^[TtWw]$/ && /@plt$/ { $1 = padded($1) " 1 10"; print }'
}

# "START 2 END" for each piece of code that can be unwound, which a stripped file still lists.
# From eu-readelf it is "START 2 +SIZE".
ranges() {
  { "$readelf" --debug-dump=no-follow-links --debug-dump=frames "$1" ||
    "$readelf" --debug-dump=frames "$1"; } | awk "$padded"'
    $4 == "FDE" && split($6, pc, /[=.]+/) == 3 { print padded(pc[2]), 2, pc[3] }
    $1 == "initial_location:" { start = $2; sub(/.*0x/, "", start) }
    $1 == "address_range:" { print padded(start), 2, "+" substr($2, 3) }'
}

# "START 3 END FILE" for the code at the start of a table of lines, before the table names a file.
# In DWARF 5, GNU's addr2line before 2.43 may take that for the file that was compiled, though it is
# often a header.
first_files() {
  "$addr2line" --version | grep -Eq '^GNU .* 2\.(3[5-9]|4[0-2])' || return 0
  "$readelf" --debug-dump=rawline "$1" |
    grep -Ev '  (Set (col|is_)|Advance Line|Extended opcode 4)' |
    awk "$padded"'
      function name(text) { text = $0; sub(/^[^(]*\([^)]*\): /, "", text); return text }
      function within(folder, path) { return path ~ /^\// ? path : folder "/" path }
      function end() {
        if (start != "" && start != at) print padded(start), 3, at, file
        start = ""; open = 0
      }
      $1 ~ /^\[/ {
        if (/End of Sequence/) { end(); open = file != ""; named = 0 }
        if (!open) next
        if (match($0, / to 0x[0-9a-f]+/)) at = substr($0, RSTART + 6, RLENGTH - 6)
        if (/set Address to (0x)?0$/) open = 0
        else if (/Set File Name/) named = 1
        else if (/Special opcode|Copy/ && named) end()
        else if (/Special opcode|Copy/ && start == "") start = at
        next
      }
      /DWARF Version:/ { five = $3 == 5; file = table = ""; open = named = 0 }
      /The (Directory|File Name) Table/ { table = $2 }
      five && table == "Directory" && /string, offset/ { folders[$1] = name() }
      five && table == "File" && $1 == 1 && /string, offset/ {
        file = within($2 ? within(folders[0], folders[$2]) : folders[0], name())
        open = 1
      }'
}

# Keeps, of each kind, the lines that begin last before one of the addresses, which are of kind 4.
nearest() {
  sort -u | awk '
    $2 == 4 { for (kind = 1; kind < 4; kind++) { printf "%s", held[kind]; held[kind] = "" }; next }
    start[$2] != "at " $1 { start[$2] = "at " $1; held[$2] = "" }
    { held[$2] = held[$2] $0 "\n" }'
}

# Whether the file $1 has the build id $2 or, without one, the size and time $3.
is_same() {
  if [ -n "$2" ]; then
    "$readelf" -n "$1" | grep -q "Build ID: $2\$"
  else
    [ "$(stat -L -c '%s %Y' "$1")" = "$3" ]
  fi
}

# Takes a number, the three arguments of is_same, addresses of 16 digits, one to a line, and whether
# the file is the program's own, and so worth the time of first_files.
binary() {
  printf '\n#binary %s\n' "$1"
  if [ ! -f "$2" ] || [ ! -r "$2" ]; then
    echo '#missing'
  elif [ -z "$addr2line" ] || [ -z "$readelf" ] || [ -z "$nm" ]; then
    echo '#no-tools'
  elif ! is_same "$2" "$3" "$4"; then
    echo '#changed'
  else
    "$readelf" -h "$2" | sed -n 's/^ *Entry point address: *0x/#entry /p'
    echo '#extents'
    {
      functions "$2"
      ranges "$2"
      [ "$6" = false ] || first_files "$2"
      printf '%s\n' "$5" | sed 's/$/ 4/'
    } | nearest
    # Asked for the first time about an inlined function with no linkage name, GNU's addr2line
    # gives the name of the function around it. So each address is asked twice.
    echo '#lines'
    printf '%s\n' "$5" | sed 's/^/0x/; p' | "$addr2line" -a -f -i -C -e "$2"
    if is_same "$2" "$3" "$4"; then echo '#resolved'; else echo '#changed'; fi
  fi
} </dev/null 2>/dev/null
