# shellcheck shell=sh disable=SC1091,SC2034,SC2154
# Git 2.54 runs the post-commit hooks of its config before the folder's. One that pulls or commits needs the entry in
# the index and the work tree, so a config hook of ours does post-commit's work ahead of them.
. "$whytrail_home/slot.sh"
mark=$state/early.$git_pid

# The folder's hook asks whether its work is done, and status 4 says yes.
if [ -n "${whytrail_asks-}" ]; then
	read -r line 2>/dev/null <"$mark" && [ "$line" = "$key" ] && rm -f "$mark" && exit 4
	exit 0
fi

# Config hooks also run where the folder's are switched off, so this only finishes what pre-commit began.
[ -n "$staged" ] && { true >"$whytrail_dir/early" && echo "$key" >"$mark"; } 2>/dev/null || exit 0
whytrail_hook=post-commit
. "$whytrail_home/post-commit.sh"
