/** Words that developers use for one another. A word may be in several groups, which are not joined by it. */
export const NEAR = `
remove, delete, drop, strip, get rid of, eliminate, discard, erase, prune
add, introduce, implement, support
allow, permit, enable, let, accept
enable, turn on, activate, opt in
disable, turn off, deactivate, opt out, switch off
forbid, disallow, reject, refuse, deny, block, prohibit, ban
avoid, prevent, stop, skip
skip, ignore, exclude, omit, leave out, bypass, filter out
replace, switch, swap, substitute, migrate
move, relocate, rename, hoist
revert, roll back, rollback, undo, back out, restore
upgrade, update, bump
downgrade, lower, pin
deprecate, obsolete, legacy, outdated
legacy, old, ancient
create, generate, scaffold, init, bootstrap, generator, scaffolder
create, construct, build, instantiate
template, starter, boilerplate, skeleton
build, compile, bundle
compile, transpile, transform
convert, transform, translate, map, cast, coerce
merge, combine, concatenate, concat, join, unify
split, separate, extract, divide, decouple
insert, inject, embed, inline
append, attach, include
copy, clone, duplicate
duplicate, twice, double, repeated, redundant, multiple times
unnecessary, needless, redundant, useless, unneeded, superfluous, unused
extra, additional
clear, reset, invalidate, flush, purge, evict, unset
clean, cleanup, tidy, simplify, refactor
keep, preserve, retain, maintain, persist
save, store, persist, write, record
load, read, import
fetch, download, retrieve, pull, request
upload, send, push, post, submit
emit, fire, trigger, dispatch
call, invoke, run, execute
start, launch, open, boot, spawn, startup
stop, exit, quit, terminate, kill, shutdown, shut down
close, dispose, destroy, release, free, teardown
cancel, abort, interrupt
continue, resume, keep going, proceed
restart, reload, reboot, refresh
retry, try again, reattempt, backoff
wait, await, block, pending, sleep
finish, complete, done, end
delay, defer, postpone, debounce
lazy, dynamic, on demand, deferred
show, display, print, output, list, log, report
hide, suppress, silence, mute, quiet
warn, complain, alert, notice
check, verify, validate, assert, ensure
detect, recognize, identify, determine, infer, figure out, guess
find, search, lookup, look up, look for, locate, discover
watch, monitor, observe, listen, track
calculate, compute, count, measure
sort, order, rank
choose, select, pick, specify
respect, honor, honour, obey, follow
expose, export, public
private, internal
override, overwrite, clobber, replace
reuse, share, generic, reusable
cache, memoize, remember
parse, decode, deserialize, unmarshal
serialize, encode, marshal, stringify
escape, encode, quote, sanitize
percent encoded, url encoded, decode url, urlencode
trim, strip, truncate, cut, shorten
compress, gzip, zip, brotli, deflate
minify, compact, shrink
encrypt, cipher, crypto
hash, digest, checksum, fingerprint, sha
increase, raise, bump, grow, larger, bigger
reduce, decrease, lower, shrink, fewer, less
limit, cap, maximum, restrict, bound, threshold, quota
throttle, rate limit
relax, loosen, lenient, tolerate, permissive
strict, tighten, enforce
require, mandatory, need
explain, document, describe, mention, clarify
release, publish, deploy, ship
install, setup, set up
error, exception, failure, fail, throw
bug, issue, problem, defect, regression
fix, correct, repair, solve
wrong, incorrect, invalid, bad, correct, proper, wrongly, mistaken
broken, break, fail, not working
crash, panic, segfault, abort, die, fatal
hang, freeze, stuck, stall, deadlock, block
infinite loop, endless loop, forever, hang
corrupt, damaged, malformed, garbled
missing, absent, not found, not exist, nonexistent, not present, unavailable, lack, not installed
empty, blank, none
null, nil, none, undefined
stale, outdated, expired, dead
flaky, intermittent, unstable, random
accidental, unintended, unexpected, spurious, mistakenly
false positive, wrongly detected, spurious
conflict, collision, clash, ambiguous
workaround, work around, hack, kludge
polyfill, shim, ponyfill
fallback, fall back, default
slow, performance, perf, latency, sluggish
fast, faster, speed, speed up, speedup, perf, performance, optimize, efficient
expensive, costly, overhead
parallel, concurrent, simultaneous, at once, threaded, parallelize
sequential, serial, one by one
race, race condition, concurrent, thread safe
lock, mutex, semaphore
async, coroutine, promise, non blocking
leak, memory usage, not freed
circular, cycle, cyclic, recursive, loop
nested, deep, recursive, inner
transitive, indirect
root, top level, top
parent, ancestor
whole, entire, full, complete
partial, incomplete, partly
same, identical, equal, consistent
different, distinct, separate
multiple, several, many, multi
single, one, only
initial, first
last, final, trailing, end
leading, prefix, beginning
suffix, extension, postfix
before, prior, earlier
plain, raw, literal, bare
custom, own, user defined
external, remote, third party
builtin, built in, native, bundled
option, flag, setting, switch, parameter, config, preference
argument, parameter
field, property, attribute, key, member
function, method, routine
callback, hook, handler, listener
plugin, extension, addon
middleware, interceptor, filter
dependency, package, library, module, crate, gem
type, typing, annotation, declaration, dts
array, list, slice, vector
map, dict, dictionary, hashmap, hash table
queue, deque, backlog
job, task, worker
path, location, filename
url, link, address, href
query, search params, query string, querystring
hash, fragment, anchor
pattern, regex, glob, wildcard
endpoint, route, api
host, hostname, domain
network, lan, ip
socket, websocket, connection
body, payload, content
size, length
duration, elapsed, timing, time taken
timeout, deadline, time limit, time out
expire, ttl, lifetime
date, time, timestamp, datetime
schedule, cron, periodic, interval
unicode, utf8, non ascii, multibyte, charset, encoding
whitespace, space, blank, indent
byte order, endian
case insensitive, ignore case, lowercase, uppercase
hidden file, dotfile
style, css, stylesheet
asset, static file, resource
chunk, bundle
image, picture, photo, icon
dialog, modal, popup, overlay
prompt, question, ask, interactive
message, text, wording
page, screen, view
dark mode, theme
terminal, console, tty, shell
browser, client, frontend
server, backend, daemon, service
project, app, workspace
monorepo, workspace
container, docker
ci, pipeline, workflow, github actions
user, account, customer
login, authenticate, auth
permission, access, privilege, role, acl
secret, credential, token, password, api key
session, cookie
security, vulnerability, cve, exploit, attack, unsafe
redact, mask, obfuscate, scrub
allowlist, whitelist
denylist, blacklist, blocklist
database, sql, storage, datastore
schema, migration, table
row, record, entry, item
pagination, paging, cursor, offset
batch, bulk
payment, billing, charge, invoice
metric, telemetry, analytics, monitoring
stack trace, backtrace, traceback
mock, fake, stub, dummy
example, sample, demo, playground
docs, readme, guide, manual
changelog, release notes
typo, spelling, misspelled
uncommitted, dirty, unsaved
unix, linux, posix
optional, not required, not mandatory
status, state
label, caption, title, heading
input, field, textbox
toggle, feature flag, switch
definition, spec, schema
alias, alternative, nickname
origin, domain, site
debug, troubleshoot, diagnose, diagnostic
trace, span, telemetry
getter, accessor
return, respond, give back, yield
contain, include, carry, have
existing, current, already
fresh, new
version, revision
step, stage, phase
provider, backend, driver, adapter
wrapper, facade, proxy
helper, utility
interface, protocol, contract, trait
inherit, extend, subclass
constant, hardcoded, hard coded, fixed
dependency injection, di
entry, entrypoint, main
binary, executable
archive, tarball, zip
backup, snapshot, dump
disk, storage, drive, volume
mount, volume
process, subprocess, child process
thread, goroutine, worker
event, signal, notification
broadcast, publish, notify, announce
subscribe, listen, consume
email, smtp, mailer
invite, invitation
group, team, organization
admin, superuser, owner
revoke, invalidate, expire
rotate, renew, refresh
grant, authorize, approve
anonymous, guest, unauthenticated
forgot password, password reset, recovery
csrf, forgery
injection, sanitize, escape
normalize, canonicalize, standardize
case sensitive, casing, capitalization
overflow, wrap around, out of bounds, out of range
precision, rounding, decimal
float, double, decimal
stream, pipe
redirect, forward
disconnect, connection lost, drop connection
health check, liveness, readiness, heartbeat, ping
throughput, bandwidth
alive, keepalive, persistent
preload, prefetch, eager, warm up
unique, distinct, dedupe
filter, narrow, restrict
upsert, insert or update, on conflict
click, tap, press
shortcut, hotkey, keybinding
dropdown, select, menu
layout, alignment, spacing, margin, padding
flicker, flash, blink
spinner, loading, progress
translation, locale, i18n
mobile, android, ios, phone
arm, aarch64, arm64
x64, amd64, x86
lint, eslint, clippy, static analysis
coverage, codecov
benchmark, profile, measure
experimental, unstable, beta, preview
breaking, incompatible
`;
