# shellcheck shell=sh disable=SC2154,SC3013
# Writes down what each watched file holds, and when it is clean again, as after `git restore`.
# See packages/history/src/local-state/watched-files.ts.
# It runs at every write of the index, so it starts git only for files that were written since it last looked.

watch_files() {
	set --
	watch_asked=
	for watch_list in "$state"/watch/*.files; do
		[ -f "$watch_list" ] || continue
		watch_key=${watch_list%.files}
		watch_since=$watch_key.checked
		[ -f "$watch_since" ] || watch_since=$watch_list
		true >>"$watch_key.seen"
		while IFS= read -r watch_line; do
			watch_path=${watch_line#* }
			if [ ! -e "$watch_path" ] && [ ! -L "$watch_path" ]; then
				[ "${watch_line%% *}" != - ] || watch_note "$watch_key" "$watch_path"
			elif [ -f "$watch_path" ] && ! [ "$watch_since" -nt "$watch_path" ]; then
				set -- "$@" "$watch_path"
				watch_asked="$watch_asked${watch_key##*/} $watch_line
"
			fi
		done <"$watch_list"
		echo >"$watch_key.checked"
	done
	[ $# -gt 0 ] || return 0
	# shellcheck disable=SC2046
	set -- $(git hash-object -- "$@")
	while [ $# -gt 0 ] && IFS= read -r watch_line; do
		case ${watch_line#* } in
		"$1 "*) watch_note "$state/watch/${watch_line%% *}" "${watch_line#* * }" ;;
		*) printf '%s %s\n' "$1" "${watch_line#* * }" >>"$state/watch/${watch_line%% *}.seen" ;;
		esac
		shift
	done <<-EOF
		$watch_asked
	EOF
}

# watch_note <key> <path>: logs the file as clean, unless its last line says so. A missing file comes here on every run.
watch_note() {
	watch_last=
	[ ! -f "$1.seen" ] || while IFS= read -r watch_seen; do
		[ "${watch_seen#* }" != "$2" ] || watch_last=${watch_seen%% *}
	done <"$1.seen"
	[ "$watch_last" = clean ] || printf 'clean %s\n' "$2" >>"$1.seen"
}

# Git sets this for a commit's hooks, where tools such as lint-staged put changes aside for a moment.
[ -n "${GIT_INDEX_FILE-}" ] || watch_files >/dev/null 2>&1
