# shellcheck shell=sh disable=SC2154
# Prints git's old-to-new list again, with the final ids, when a seal has changed any.
[ "$1" != rebase ] || exec "$node" "$whytrail_home/start.cjs" post-rewrite "$git_dir" </dev/null

# post-commit has sealed an amend already, so there is no need for Node.
read -r unsealed sealed 2>/dev/null <"$state/amended" || exit 0
rm -f "$state/amended"
echo "$unsealed $sealed" | git notes copy --for-rewrite=amend >/dev/null 2>&1
[ -t 0 ] || while read -r old new; do
	[ "$new" != "$unsealed" ] || new=$sealed
	echo "$old $new"
done
