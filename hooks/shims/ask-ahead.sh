# shellcheck shell=sh disable=SC2154
# Runs the git commands that a plain commit's entry needs, while Node starts. packages/git/src/prefetched.ts reads their output.
# Node uses an answer only if it would run the very same arguments, so a mismatch costs time and is never wrong.

# answer <arguments> <output>: passes on a result that is known already. The tree's id separates the fields.
answer() { printf '%s\0%s\0' "$1" "$tree" "$2" "$tree" 0 "$tree"; }

ask() {
	printf '%s\0%s\0' "$*" "$tree"
	git "$@"
	printf '\0%s\0%s\0%s\0' "$tree" "$?" "$tree"
}

# Another commit is under way, and may change all of this.
[ ! -d "$slot" ] || exit 0
tree=$(git -c core.hooksPath=/dev/null write-tree) && head=$(git rev-parse -q --verify HEAD) || exit 0
printf '%s\n' "$tree"
answer "-c core.hooksPath=/dev/null write-tree" "$tree"
answer "rev-parse -q --verify HEAD" "$head"

for newest_month in .context/history/entries/[0-9][0-9][0-9][0-9]-[0-9][0-9]; do :; done

ask config -z --get-regexp \
	'^(whytrail\..*|remote\..*\.url|core\.(sparsecheckout|comment.*)|commit\.cleanup|i18n\.commitencoding)$'

# Extractors read whole files too. A few are asked for here, last, since Node stops reading at a large one.
blobs=$(GIT_INDEX_FILE=/whytrail-reads-no-index git diff-tree -r --diff-filter=AM "$head" "$tree" | {
	for _ in 1 2 3 4; do read -r _ _ old new _ && printf '%s\n%s\n' "$old" "$new"; done
})
ask --no-replace-objects cat-file --batch <<EOF
$tree
$tree:.context
$tree:.context/history
$tree:.context/history/entries
$tree:$newest_month
$head
$head^{tree}
$head^
$head^^{tree}
$head^:.context
$blobs
EOF

export GIT_DIFF_OPTS='' GIT_LITERAL_PATHSPECS=0 GIT_GLOB_PATHSPECS=0 GIT_NOGLOB_PATHSPECS=0 GIT_ICASE_PATHSPECS=0 \
	GIT_INDEX_FILE=/whytrail-reads-no-index GIT_NO_LAZY_FETCH=1 GIT_ALLOC_LIMIT=4198400
ask --no-replace-objects -c core.bigFileThreshold=4194304 -c core.fsmonitor=false -c diff.suppressBlankEmpty=false \
	-c core.deltaBaseCacheLimit=16m -c core.packedGitWindowSize=4m -c core.packedGitLimit=16m \
	diff-tree -r -z --raw --no-abbrev --ignore-submodules=none -M -l200 -U0 --no-ext-diff --no-textconv --no-color \
	--diff-algorithm=myers --indent-heuristic --submodule=short \
	"$head" "$tree" -- ':(top)' ':(top,literal,exclude).context/history/'
