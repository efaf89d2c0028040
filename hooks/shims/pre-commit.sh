# shellcheck shell=sh disable=SC1091,SC2154
# Stages the entry in the index that git gave this hook. Git reads that index once more, and builds the commit from it.

# Only git itself runs the hooks that take the entry out again. A library or `lefthook run` sets neither variable.
case ${GIT_EXEC_PATH:+$GIT_AUTHOR_DATE} in @*) ;; *) exit 0 ;; esac
[ -e "$state/pre-commit-works" ] || { true >"$state/pre-commit-works"; } 2>/dev/null
. "$whytrail_home/slot.sh"
[ -z "$staged" ] || [ -z "$git_pid" ] || exit 0

stage() {
	[ -s "$slot/stage" ] || return 0
	[ ! -f "$slot/paths" ] || git hash-object -w --no-filters -- "$slot"/files/* >/dev/null 2>&1 || return 1
	case $GIT_INDEX_FILE in
	# With paths, git commits from one index and keeps another, which it has locked until then.
	*next-index-*.lock)
		[ ! -f "$slot/paths" ] || [ ! -f "$git_dir/index.lock" ] ||
			(export GIT_INDEX_FILE="$git_dir/index.lock" && update_index "$slot/stage" -z --index-info)
		;;
	# With -a, git throws this index away if the commit fails.
	*.lock) ;;
	*)
		echo yes >"$slot/in-index"
		update_index "$slot/stage" -z --index-info || return 1
		# A job after ours may fail, or git be stopped, before prepare-commit-msg. Then nobody else would unstage it.
		[ -z "$git_pid" ] || (
			trap '' HUP INT
			while [ -s "$slot/in-index" ] && kill -0 "$git_pid"; do sleep 0.02 || exit; done
			read -r line <"$slot/ready" && [ "$line" = "$key" ] && unstage
		) >/dev/null 2>&1 &
		return 0
		;;
	esac
	update_index "$slot/stage" -z --index-info
}

# Node prints `planned` or `stop`, so that staging need not wait for it to exit.
. "$whytrail_home/ask-ahead.sh" 2>/dev/null | become_node | {
	read -r outcome
	[ "$outcome" != stop ] || exit 3
	[ "$outcome" = planned ] || exit 0
	read -r owner 2>/dev/null <"$slot/owner" && [ "$owner" = "${git_pid:-0}" ] && [ -f "$slot/stage" ] || exit 0
	{ echo "$key" >"$slot/ready" && stage; } 2>/dev/null || rm -rf "$slot"
}
