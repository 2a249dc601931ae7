#!/bin/sh
# macOS's mktemp prefers the user's own temporary folder to $TMPDIR, and the sandbox can't write there.
# Given a whole template, it uses that.
flags= prefix=
for argument; do
  shift
  case $argument in
  --directory) argument=-d ;;
  --dry-run) argument=-u ;;
  --quiet) argument=-q ;;
  esac
  set -- "$@" "$argument"
done
while getopts :dqut: option; do
  case $option in
  d | q | u) flags="$flags -$option" ;;
  t) prefix=$OPTARG ;;
  *) exec /usr/bin/mktemp "$@" ;; # -p names the folder itself
  esac
done
shift $((OPTIND - 1))
if [ -n "$prefix" ] || [ $# -eq 0 ]; then
  set -- "$TMPDIR/${prefix:-tmp}.XXXXXXXXXX" "$@"
fi
exec /usr/bin/mktemp $flags -- "$@"
