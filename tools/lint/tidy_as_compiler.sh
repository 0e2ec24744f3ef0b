#!/usr/bin/env bash
# ccache runs this in front of a compiler's command line, when it has no result for that source.
# It lints the source instead of compiling it, so that ccache remembers which sources passed.
set -euo pipefail
compiler=$1
shift

flags=()
for argument in "$@"; do
    case $argument in
        *.c | *.cpp) source=$argument ;;
        *) flags+=("$argument") ;;
    esac
done

clang-tidy-22 --quiet "$source" -- "${flags[@]}" 2>&1 | sed '/warnings\? generated\.$/d' >&2
# Preprocessing writes the list of headers that ccache needs, and something for it to keep.
"$compiler" -E -Wno-unused-command-line-argument "$@"
