# shellcheck shell=sh disable=SC2034,SC2154
# What the four hooks of a commit share. packages/capture/src/seal/handover/shim-files.ts leaves these files
# in the commit's folder, $slot:
#   stage            the index rows of the entry
#   files/, paths    the same files, when the work tree only needs them moved in; else unstage and hidden undo the rows
#   entry            an empty file, present if the commit gets an entry
#   draft, message   the message as git is expected to write it, and the same with its trailers
#   expected         the tree, parents and message that the entry was made for
#   report, chores   what to print when the commit is as expected; or a flag that Node must still update the local state
# The shims add `ready`, which names the git process, and `in-index`, while the real index holds what no commit does.
slot=$state/commit
LF='
'

# A rebase's own picks are left to post-rewrite. A commit from `exec`, or from a person while the rebase is stopped, is
# like any other. `--continue` names itself in GIT_REFLOG_ACTION.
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

# The nearest git above this hook. Hook managers stand in between, and Git for Windows hides it altogether.
parent=$PPID
while [ "${parent:-0}" -gt 1 ] 2>/dev/null; do
	if read -r name 2>/dev/null <"/proc/$parent/comm"; then
		[ "$name" = git ] || read -r line <"/proc/$parent/stat"
		above=${line##*) ? }
		above=${above%% *}
	else
		line=$(ps -o ppid= -o comm= -p "$parent" 2>/dev/null) || break
		line=${line#"${line%%[! ]*}"}
		name=${line##*[ /]} above=${line%% *}
	fi
	[ "$name" != git ] || { git_pid=$parent && break; }
	parent=$above
done
key="$git_pid:$GIT_AUTHOR_DATE"
read -r line 2>/dev/null <"$slot/ready" && [ "$line" = "$key" ] && staged=staged

# Sets $text to a file's content, without starting a process. Fails past 2,000 lines.
read_file() {
	text='' count=0
	while IFS= read -r line; do
		text=$text$line$LF count=$((count + 1))
		[ $count -le 2000 ] || return 1
	done 2>/dev/null <"$1" || return 1
	text=$text$line
}

# update_index <input> <arguments>. Editors run `git status` around a commit, and hold the index for a moment.
update_index() {
	input=$1
	shift
	for wait in 0.02 0.06 0.12 0.2 0.6 ''; do
		git -c core.hooksPath=/dev/null -c core.safecrlf=false update-index "$@" 2>/dev/null <"$input" && return
		[ -n "$wait" ] && sleep $wait || return 1
	done
}

# Takes the entry out of the real index again, so that a commit that fails leaves nothing behind.
unstage() {
	[ -s "$slot/in-index" ] || return 0
	if [ -f "$slot/paths" ]; then
		update_index "$slot/paths" --add --remove --stdin
	else
		update_index "$slot/unstage" -z --index-info &&
			{ [ ! -s "$slot/hidden" ] || update_index "$slot/hidden" --skip-worktree -z --stdin; }
	fi && true >"$slot/in-index"
}
