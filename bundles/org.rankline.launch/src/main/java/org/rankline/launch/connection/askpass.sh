#!/bin/sh
# SSH_ASKPASS: leaves the question in a file, and reads the answer from a pipe, never from a disk.
[ "${SSH_ASKPASS_PROMPT:-}" != none ] || exit 0
here=${0%/*}
exec 3<>"$here/answer"
printf %s "$1" >"$here/question.new" && mv "$here/question.new" "$here/question" || exit
IFS= read -r answer <&3 && printf '%s\n' "$answer"
