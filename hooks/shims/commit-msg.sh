# shellcheck shell=sh disable=SC1091,SC2154
# Adds the trailer to a message that comes from an editor or a library, or that another hook has written anew.
. "$whytrail_home/slot.sh"
file=${1:-$git_dir/COMMIT_EDITMSG}

if [ -n "$staged" ]; then
	[ -f "$slot/entry" ] || exit 0
elif [ -f "$git_dir/MERGE_HEAD" ] && [ -z "$GIT_AUTHOR_DATE" ]; then
	exit 0
fi
if [ "$GIT_EDITOR" = : ] && [ -n "$GIT_AUTHOR_DATE" ] && read_file "$file"; then
	case $text in *"${LF}Context-Id: "*) exit 0 ;; esac
fi
run_node "$file"
