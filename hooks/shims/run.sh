# shellcheck shell=sh disable=SC1090,SC1091,SC2030,SC2031,SC2034,SC2154
# Sourced by the marked line in a hook, by way of launch.sh, which sets whytrail_home and whytrail_node.
# That hook may be someone else's, under `set -eu`, so the work is done in a subshell that cannot fail it.

whytrail_hook=${whytrail_hook#v2/}

whytrail_link() {
	WHYTRAIL=0 NODE_OPTIONS='' "$whytrail_node" "$whytrail_home/../cli/whytrail.cjs" link </dev/null >/dev/null 2>&1
}

# Replaces a hook's blank first line with `#!/bin/sh`. A rename leaves a shell that is reading the old file undisturbed.
whytrail_add_shebang() {
	sed '1s|.*|#!/bin/sh|' "$1" >"$1.$$" && chmod +x "$1.$$" && mv "$1.$$" "$1"
}

# Other tools write their hooks over ours. While no hook has changed, this starts no process.
whytrail_watch() {
	[ -f "$whytrail_dir/hooks.stamp" ] || return 0
	for whytrail_name in pre-commit prepare-commit-msg commit-msg post-commit post-rewrite; do
		# shellcheck disable=SC3013
		[ -e "${0%/*}/$whytrail_name" ] && [ "$whytrail_dir/hooks.stamp" -nt "${0%/*}/$whytrail_name" ] && continue
		(. "$whytrail_home/restore-hooks.sh") </dev/null >/dev/null 2>&1 || :
		return 0
	done
}

# A post-commit hook that has been added to git's config needs one of ours ahead of it.
whytrail_watch_config() {
	# shellcheck disable=SC3013
	[ "$whytrail_dir/../config" -nt "$whytrail_dir/config.stamp" ] || return 0
	{ echo >"$whytrail_dir/config.stamp"; } 2>/dev/null || return 0
	case $(git config --name-only --get-regexp '^hook\..*\.event$' '^post-commit$' 2>/dev/null) in
	'' | *hook.whytrail.event*) ;;
	*) whytrail_link || : ;;
	esac
}

# For Git LFS, post-commit may start with a blank line. Git can run such a script, but a library that starts hooks without
# a shell, as GitPython does, cannot. So it has a `#!` line from a library's pre-commit until git's next one.
whytrail_adapt_post_commit() {
	case ${GIT_EXEC_PATH:+${GIT_AUTHOR_DATE-}} in
	@*)
		[ -f "$whytrail_dir/not-blank" ] && command -v git-lfs >/dev/null && ! whytrail_is_off || return 0
		rm -f "$whytrail_dir/not-blank"
		whytrail_link
		;;
	*)
		set -- "${0%/*}/post-commit"
		[ -f "$1" ] && head -n 1 "$1" | grep -q '^ \{200\}' && grep -q whytrail_hook= "$1" || return 0
		whytrail_add_shebang "$1" && echo >"$whytrail_dir/not-blank"
		;;
	esac
}

whytrail_step() {
	whytrail_watch
	whytrail_watch_config
	# Status 3 stops a commit that plain git would have stopped. No other status may.
	(. "$whytrail_home/enter.sh") </dev/null || [ $? != 3 ] || exit 1
}

# Sets whytrail_place to where our line stands among the script's commands: first, middle or last.
whytrail_find_place() {
	whytrail_place='' whytrail_above=''
	while IFS=' 	' read -r whytrail_text || [ -n "$whytrail_text" ]; do
		case $whytrail_place:$whytrail_text in
		*: | *:'#'*) ;;
		:*whytrail_hook=*) whytrail_place=last ;;
		:*_/husky.sh* | ':set -'*) ;;
		:*) whytrail_above=yes ;;
		*)
			whytrail_place=${whytrail_above:+middle}
			whytrail_place=${whytrail_place:-first}
			return 0
			;;
		esac
	done <"$0"
}

# Our step must see the index after the formatters, and only if the commit may go ahead.
whytrail_step_last() {
	whytrail_place=first
	[ -n "${whytrail_in_rc-}" ] || whytrail_find_place 2>/dev/null || :
	case $whytrail_place in
	last)
		[ "${whytrail_status:-0}" = 0 ] || exit "$whytrail_status"
		whytrail_step
		;;
	first)
		# The script runs again as a child, which passes over our line, so its `exit`, `exec` and traps end only that.
		if [ -f "${0%/*}/_/h" ] || [ -n "${husky_skip_init-}" ] || [ ! -x "$0" ]; then
			WHYTRAIL_CHILD=$0 sh -e "$0" "$@" || exit
		else
			WHYTRAIL_CHILD=$0 "$0" "$@" || exit
		fi
		whytrail_step
		exit 0
		;;
	# Commands have run already, and must not run twice.
	*) trap '[ $? != 0 ] || whytrail_step' EXIT ;;
	esac
}

whytrail_run() {
	case $whytrail_hook in
	pre-commit)
		# A teammate has committed the line, and this clone was linked before there was one.
		[ "${whytrail_install-}" = 2 ] || ! whytrail_link || whytrail_install=2
		# A hooks folder in the work tree comes without the hook that is never committed.
		case /$0 in
		*/.git/*) ;;
		*) [ -e "${0%/*}/post-index-change" ] || [ -e "${0%/*}/_/post-index-change" ] || whytrail_link || : ;;
		esac
		whytrail_step_last "$@"
		;;
	post-commit)
		if [ -f "$whytrail_dir/early" ]; then
			(whytrail_hook=early-post-commit whytrail_asks=yes && . "$whytrail_home/enter.sh") </dev/null || [ $? != 4 ] || return 0
		fi
		whytrail_step "$@"
		;;
	post-rewrite)
		whytrail_list=$(. "$whytrail_home/enter.sh") || whytrail_list=
		# What follows in the hook reads the final ids.
		[ -z "$whytrail_list" ] || exec <<-EOF
			$whytrail_list
		EOF
		;;
	*) whytrail_step "$@" ;;
	esac
}

# HUSKY=0 and LEFTHOOK=0 skip only some of our hooks. The others cannot work without those, so all stay off.
whytrail_is_off() {
	[ "${WHYTRAIL-}" = 0 ] ||
		{ [ "${HUSKY-}" = 0 ] && [ -f "${0%/*}/_/husky.sh" ]; } ||
		{ [ "${LEFTHOOK-}" = 0 ] && [ -f "$whytrail_dir/../info/lefthook.checksum" ]; }
}

[ "$whytrail_hook${WHYTRAIL_PROBE-}" != pre-commit ] || whytrail_adapt_post_commit 2>/dev/null || :

if [ "${WHYTRAIL_CHILD-}" = "$0" ]; then
	unset WHYTRAIL_CHILD
elif [ -n "${WHYTRAIL_PROBE-}" ]; then
	# `whytrail doctor` asks whether git gets here, and nothing after this line may run.
	whytrail_is_off || echo "$WHYTRAIL_PROBE $whytrail_hook"
	exit 0
elif [ "${WHYTRAIL_FORWARDED-}" = "$PWD:$whytrail_hook" ] && [ "${0%/whytrail/hooks/*}" = "$0" ]; then
	# The forwarder that started this hook has our line too.
	:
elif whytrail_is_off || [ "${whytrail_done-}" = "$whytrail_hook" ]; then
	:
elif [ "$whytrail_hook" = early-post-commit ]; then
	(WHYTRAIL_HOOK=post-commit && export WHYTRAIL_HOOK && . "$whytrail_home/enter.sh") </dev/null || :
else
	# A script that is linked under several names must not seal from, say, post-checkout.
	case ${0##*[/\\]} in
	# The pre-commit framework runs this one before its own hooks.
	pre-commit.legacy) whytrail_watch ;;
	"$whytrail_hook"*)
		export WHYTRAIL_HOOK="$whytrail_hook"
		whytrail_run "$@"
		;;
	# A job in a hook manager's config, which is not needed if the hook's own script has our line.
	sh | bash | sh.exe | bash.exe) [ "${WHYTRAIL_HOOK-}" = "$whytrail_hook" ] || whytrail_run "$@" ;;
	esac
fi
whytrail_done=$whytrail_hook
