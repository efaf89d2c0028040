# shellcheck shell=sh disable=SC1091,SC2154
# Git has read the index by now. This takes the entry out of it again, and adds the trailer where no editor will open.
. "$whytrail_home/slot.sh"
file=${1:-$git_dir/COMMIT_EDITMSG}

# Git aborts when a template comes back untouched, so commit-msg must be able to tell.
if [ "$2" = template ]; then
	cp "$file" "$state/template" 2>/dev/null
elif [ -e "$state/template" ]; then
	rm -f "$state/template"
fi

if [ -n "$staged" ]; then
	unstage
	# Git sets GIT_EDITOR to ":" when no editor will open. After an editor, commit-msg adds the trailer.
	[ -f "$slot/entry" ] && [ "$GIT_EDITOR" = : ] || exit 0
	if read_file "$slot/draft" && draft=$text && read_file "$file" && [ "$text" = "$draft" ] && read_file "$slot/message"; then
		# Overwritten in place, so that a full disk cannot leave the file empty. The new text must cover the old.
		[ ${#text} -ge ${#draft} ] && printf %s "$text" 2>/dev/null 1<>"$file" && exit 0
	fi
elif [ -f "$git_dir/MERGE_HEAD" ] && [ -z "$GIT_AUTHOR_DATE" ]; then
	# `git merge` commits by itself, and runs no post-commit.
	exit 0
fi
run_node "$file" "$2"
