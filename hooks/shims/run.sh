# shellcheck shell=sh disable=SC1090,SC1091,SC2154
# Sourced by the marked line in a hook, by way of launch.sh, which sets whytrail_home and whytrail_node.
# That hook may be someone else's, under `set -eu`, so the work is done in a subshell that cannot fail it.

# A script that is linked under several names must not seal from, say, post-checkout.
# lefthook runs the line in a bare shell.
case ${WHYTRAIL-}:${0##*[/\\]} in
0:*) ;;
*:"$whytrail_hook"* | *:sh | *:bash | *:sh.exe | *:bash.exe)
	if [ "$whytrail_hook" = post-rewrite ]; then
		whytrail_list=$(. "$whytrail_home/enter.sh") || whytrail_list=
		# What follows in the hook reads the final ids.
		[ -z "$whytrail_list" ] || exec <<-EOF
			$whytrail_list
		EOF
	else
		(. "$whytrail_home/enter.sh") </dev/null || :
	fi
	;;
esac
