# shellcheck shell=sh
# Runs the git commands that a plain commit's seal needs, while Node starts. packages/git/src/ahead.ts reads the answers.
# One whose arguments differ from the seal's is wasted, never wrong; a test counts what Node still has to start.

ask() {
	printf '%s\0%s\0' "$*" "$head"
	git "$@"
	printf '\0%s\0%s\0%s\0' "$head" "$?" "$head"
}

# shellcheck disable=SC2046
set -- $(git rev-parse HEAD HEAD^ --remotes)
[ $# -ge 2 ] && [ "$2" != HEAD^ ] || exit 0
head=$1 parent=$2
shift 2
printf '%s\n' "$head"
printf '%s\0%s\0' "rev-parse --remotes" "$head" "$*" "$head" 0 "$head"

for newest_month in .context/history/entries/[0-9][0-9][0-9][0-9]-[0-9][0-9]; do :; done

ask config -z --get-regexp '^(whytrail\.seal|remote\..*\.url|core\.sparsecheckout)$'
ask --no-replace-objects cat-file --batch <<EOF
$head
$head^{tree}
$head:.context
$head:.context/history
$head:.context/history/entries
$head:$newest_month
$parent
$parent^{tree}
$parent^
$parent^^{tree}
$parent^:.context
EOF

export GIT_DIFF_OPTS='' GIT_LITERAL_PATHSPECS=0 GIT_GLOB_PATHSPECS=0 GIT_NOGLOB_PATHSPECS=0 GIT_ICASE_PATHSPECS=0 \
	GIT_INDEX_FILE=/whytrail-reads-no-index GIT_NO_LAZY_FETCH=1 GIT_ALLOC_LIMIT=4198400
ask --no-replace-objects -c core.bigFileThreshold=4194304 -c core.deltaBaseCacheLimit=16m -c core.packedGitWindowSize=4m \
	-c core.packedGitLimit=16m -c core.fsmonitor=false -c diff.suppressBlankEmpty=false \
	diff-tree -r -z --raw --no-abbrev --ignore-submodules=none -M -l200 -U0 --no-ext-diff --no-textconv --no-color \
	--diff-algorithm=myers --indent-heuristic --submodule=short \
	"$parent" "$head" -- ':(top)' ':(top,literal,exclude).context/history/'
