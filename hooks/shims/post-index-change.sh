# shellcheck shell=sh disable=SC1091,SC2154
# Git has no hook for a reset or a restore, but both write the index. Other writes of the index should start no process.
[ -d "$state" ] || exit 0
# Inside a commit or a stash, the index that was written is not the real one, or not yet.
case $GIT_INDEX_FILE in "" | "$git_dir/index" | */.git/index) ;; *) exit 0 ;; esac

# A mixed reset gives a second argument of 1. A soft one writes no index, and shows in ORIG_HEAD at the next write.
read -r before 2>/dev/null <"$git_dir/ORIG_HEAD"
read -r seen 2>/dev/null <"$state/orig-head" || seen=none
# A reset and its reverse leave the same id in ORIG_HEAD, so its time counts too.
# shellcheck disable=SC3013
[ ! "$git_dir/ORIG_HEAD" -nt "$state/orig-head" ] || seen=none
[ "$before" = "$seen" ] || { echo "$before" >"$state/orig-head"; } 2>/dev/null
if [ "$1" != 1 ] && [ ! -e "$git_dir/index.lock" ] &&
	{ [ "$2" = 1 ] || { [ "$before" != "$seen" ] && [ -n "$before" ] && [ ! -d "$git_dir/rebase-merge" ] && [ ! -e "$git_dir/MERGE_HEAD" ]; }; }; then
	[ -z "$(GIT_LITERAL_PATHSPECS=0 git --no-optional-locks status --porcelain -- .context/history 2>/dev/null)" ] || run_node "$2"
fi

[ ! -f "$whytrail_home/watch.sh" ] || . "$whytrail_home/watch.sh"
