# shellcheck shell=sh disable=SC1091,SC2154
# Puts the entry into the work tree and the index. When the commit is just what pre-commit expected, that needs no Node.
. "$whytrail_home/slot.sh"

is_as_expected() {
	read_file "$slot/expected" || return 1
	made=$(git --no-replace-objects rev-list -1 --format='%T %P%n%B' HEAD -- 2>/dev/null) || return 1
	commit=${made%%"$LF"*}
	commit=${commit#commit }
	[ "${made#*"$LF"}$LF" = "$text" ]
}

check_out() {
	read -r path 2>/dev/null <"$slot/paths" || return 0
	mv -f "$slot"/files/* "${path%/*}/" 2>/dev/null || return 1
	[ ! -e "$slot/in-index" ] || {
		update_index "$slot/paths" --add --stdin
		return
	}
	# The index has the entry already, and lacks only its time and size. Another commit may hold the lock by now.
	git -c core.hooksPath=/dev/null update-index --add --stdin 2>/dev/null <"$slot/paths" || :
}

if [ -n "$staged" ] && is_as_expected && check_out; then
	if read_file "$slot/report"; then
		rm -rf "$slot"
		held=${text%%"$LF"*}
		if [ "$held" = - ]; then
			{ echo "$commit" >"$state/passed"; } 2>/dev/null
		else
			printf 'whytrail: sealed as %.7s%s\n' "$commit" "$held" >&2
		fi
		printf %s "${text#*"$LF"}" >&2
	else
		run_node "$commit"
	fi
elif ! run_node && [ -z "$staged" ]; then
	# Node failed. One byte for each such commit tells the next commit how many still need an entry.
	{ printf . >>"$state/unfinished"; } 2>/dev/null
fi
