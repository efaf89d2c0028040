# shellcheck shell=sh disable=SC1090,SC2034,SC2154
# Finds the git directory and Node, then sources the script named after the hook. Each process here slows every commit.
set +eu
unset IFS
# A GUI may give hooks a bare PATH.
PATH=$PATH:/usr/bin:/bin
# Extra certificates add 50 ms to Node's start, and NODE_OPTIONS could load anything.
unset NODE_EXTRA_CA_CERTS NODE_OPTIONS

if [ -z "$GIT_DIR" ] && [ -d .git ]; then
	git_dir=.git
else
	git_dir=$(git rev-parse --git-dir) || exit 0
fi
state=$git_dir/whytrail

# Git runs this one at every write of the index, so it finds out for itself whether there is anything to do.
if [ "$whytrail_hook" != post-index-change ]; then
	# A sparse checkout has .context only in the commit, and a revert may just have removed it.
	[ -e .context/config.json ] || [ -d .context/history ] ||
		git cat-file -e HEAD:.context 2>/dev/null || git cat-file -e HEAD^:.context 2>/dev/null || exit 0
	[ -d "$state" ] || mkdir -p "$state" 2>/dev/null
fi

for node in "$whytrail_node" node /opt/homebrew/bin/node /usr/local/bin/node ""; do
	command -v "$node" >/dev/null && break
done
if [ -z "$node" ]; then
	[ "$whytrail_hook" != post-commit ] || echo "whytrail: Node was not found, so this commit has no entry" >&2
	exit 0
fi

become_node() {
	export whytrail_install
	exec "$node" "$whytrail_home/start.cjs" "$whytrail_hook" "$git_dir" "$git_pid" "$staged" "$@"
}

# Hands the hook to Node. Status 75 means that plain git would have refused this commit, and run.sh knows that as 3.
run_node() {
	(become_node "$@")
	case $? in 0) ;; 75) exit 3 ;; *) return 1 ;; esac
}

git_pid='' staged=''
[ ! -f "$whytrail_home/$whytrail_hook.sh" ] || . "$whytrail_home/$whytrail_hook.sh"
