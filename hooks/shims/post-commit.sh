# shellcheck shell=sh disable=SC1091,SC2154
[ ! -e "$state/amended" ] || rm -f "$state/amended"

# Moving HEAD under the sequencer's own picks would break the rebase; post-rewrite seals those. A commit is safe when
# it comes from `exec`, or from a person while the rebase is stopped. `--continue` names itself in GIT_REFLOG_ACTION.
if [ -d "$git_dir/rebase-merge" ]; then
	case $(tail -n 1 "$git_dir/rebase-merge/done" 2>/dev/null) in
	"exec "* | "x "* | break | b) ;;
	*)
		read -r stopped 2>/dev/null <"$git_dir/rebase-merge/stopped-sha" || exit 0
		case $GIT_REFLOG_ACTION in *"(continue)"* | rebase* | pull*)
			# Its time tells post-rewrite which notes were written during this stop.
			{ true >"$git_dir/rebase-merge/whytrail-continued-$stopped"; } 2>/dev/null
			exit 0
			;;
		esac
		;;
	esac
fi

# A byte a run. A run that ends removes the file, so the next one can tell how many were cut short.
{ printf . >>"$state/unfinished"; } 2>/dev/null
. "$whytrail_home/ask-ahead.sh" 2>/dev/null | "$node" "$whytrail_home/start.cjs" post-commit "$git_dir"
