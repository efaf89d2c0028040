# shellcheck shell=sh disable=SC2154
# Adds the Context-Id trailer, and notes for the seal what git will have forgotten by post-commit.
file=${1:-$git_dir/COMMIT_EDITMSG}
id=-
kind=-
picked=-

is_trailer() {
	case $1 in
	"BREAKING CHANGE: "*) ;;
	[A-Za-z]*": "*) case ${1%%: *} in *[!A-Za-z0-9_-]*) return 1 ;; esac ;;
	*) return 1 ;;
	esac
}

# Sets $gap to what goes before the trailer. Fails if the message has one, or if git would call it empty.
# `git interpret-trailers` would reformat the user's own trailers and run their trailer commands.
read_message() {
	has_text='' paragraph=none lines=0 ending=
	while IFS= read -r line || { [ -n "$line" ] && ending='\n'; }; do
		lines=$((lines + 1))
		[ "$lines" -le 2000 ] || return 1
		case $line in
		[Cc]ontext-[Ii][Dd]:*) return 1 ;;
		# A comment may start with any of these.
		Signed-off-by:* | [\ \	!-/:-@[-\`\{-~]*) ;;
		*[!\ \	[:cntrl:]]*) has_text=yes ;;
		esac
		case $paragraph:$line in
		*:Signed-off-by:\ *) [ "$paragraph" = subject ] || paragraph=signed ;;
		none:*[!\ \	[:cntrl:]]*) paragraph=subject ;;
		none:*) ;;
		blank:*[!\ \	[:cntrl:]]* | trailers:[!\ \	[:cntrl:]]*) is_trailer "$line" && paragraph=trailers || paragraph=text ;;
		*:*[!\ \	[:cntrl:]]*) ;;
		*) paragraph=blank ;;
		esac
	done <"$file"
	case $paragraph in blank | trailers | signed) gap=$ending ;; *) gap=$ending'\n' ;; esac
	[ -n "$has_text" ]
}

# A UUIDv7: the time in milliseconds, then the tail of a random UUID.
make_id() {
	if ! read -r random 2>/dev/null </proc/sys/kernel/random/uuid; then
		# shellcheck disable=SC2046
		set -- $(od -An -N10 -tx1 /dev/urandom)
		[ $# = 10 ] || return 1
		random=0-0-4${1#?}$2-8${3#?}$4-$5$6$7$8$9${10}
	fi
	time=$(date +%s.%N) || return 1
	# Not every date knows %N.
	case $time in
	*.?????????) time=${time%??????} && time=${time%.*}${time#*.} ;;
	*) time=${time%.*}000 ;;
	esac
	id=-${random#*-*-?}
	id=7${id#-}
	for digit in 1 2 3 4 5 6 7 8 9 10 11 12; do
		case $digit in 1 | 5) id=-$id ;; esac
		case $((time % 16)) in
		10) id=a$id ;; 11) id=b$id ;; 12) id=c$id ;; 13) id=d$id ;; 14) id=e$id ;; 15) id=f$id ;;
		*) id=$((time % 16))$id ;;
		esac
		time=$((time / 16))
	done
}

# With reftable these two are not files.
pseudo_ref() {
	read -r ref 2>/dev/null <"$git_dir/$1" && return
	[ -d "$git_dir/reftable" ] && ref=$(git rev-parse -q --verify "$1")
}

if [ -f "$git_dir/SQUASH_MSG" ]; then
	kind=squash
	{ sed -n 's/^commit //p' "$git_dir/SQUASH_MSG" >"$state/prepared-squash"; } 2>/dev/null
elif pseudo_ref CHERRY_PICK_HEAD; then
	kind=pick picked=$ref
elif pseudo_ref REVERT_HEAD; then
	kind=revert
fi

# Git sets GIT_EDITOR to ":" when no editor will open. A message that is still to be edited must be able to end up
# empty, so it gets its trailer from the seal, as do picks and merges.
LC_ALL=C
if [ "$2" = message ] && [ "$GIT_EDITOR" = : ] && [ "$kind" != pick ] && [ ! -f "$git_dir/MERGE_HEAD" ] &&
	[ ! -d "$git_dir/rebase-merge" ] && { [ -d .context/history ] || [ -e .context/config.json ] ||
	git cat-file -e HEAD:.context 2>/dev/null; } && read_message && make_id; then
	# shellcheck disable=SC2059
	printf "${gap}Context-Id: %s\n" "$id" >>"$file"
fi
{ echo "1 $id $kind $picked" >"$state/prepared"; } 2>/dev/null
