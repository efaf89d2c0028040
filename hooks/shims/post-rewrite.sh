# shellcheck shell=sh disable=SC2154
# Prints git's old-to-new list again, with the final ids, when sealing a rebase has changed any.
[ "$1" != rebase ] || run_node </dev/null
