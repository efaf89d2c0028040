/** Names for one thing: abbreviations, spellings and forms that stemming does not join. A group on each line. */
export const SAME = `
config, configuration, conf, cfg, configurable
dep, dependency
dir, directory, folder
subdirectory, subfolder, subdir, nested directory
env, environment
env var, environment variable, envvar
dotenv, env file
var, variable
arg, argument, argv
param, parameter
opt, option
fn, func, function
attr, attribute
prop, property
repo, repository
doc, documentation
db, database
msg, message
err, error
req, request
res, resp, response
ctx, context
conn, connection
addr, address
auth, authentication, authn
auth, authorization, authorisation, authz
admin, administrator
app, application
lib, library
pkg, package
src, source
dest, dst, destination
tmp, temp, temporary
util, utility
impl, implementation
init, initialize, initialise, initialization
info, information
spec, specification
ref, reference
ext, extension
expr, expression
regex, regexp, regular expression
char, character
str, string
int, integer
num, number
bool, boolean
obj, object
buf, buffer
len, length
ptr, pointer
idx, index, indices
max, maximum
min, minimum
prev, previous
cmd, command
cli, command line
dev, development
prod, production
perf, performance
compat, compatibility
sync, synchronous
sync, synchronize, synchronise
async, asynchronous
auto, automatic, automatically
alloc, allocate
mem, memory, ram
stats, statistics
cert, certificate
creds, credential
pwd, passwd, password
tx, txn, transaction
img, image
btn, button
nav, navigation
lang, language
tz, timezone, time zone
js, javascript
ts, typescript
py, python
rb, ruby
go, golang
md, markdown
yml, yaml
css, stylesheet, style sheet
scss, sass
cjs, commonjs
esm, es module, mjs
wasm, webassembly
ws, websocket
hmr, hot reload, hot update, hot module replacement, live reload
ssr, server side rendering, server rendering
postgres, postgresql, pg, psql
mongo, mongodb
k8s, kubernetes
svn, subversion
windows, win32, win
macos, mac, osx, darwin
debian, deb
ie, internet explorer
tls, ssl
h2, http2
ci, continuous integration
pr, pull request, merge request
i18n, internationalization, l10n, localization
a11y, accessibility
ui, user interface, gui
e2e, end to end
2fa, mfa, two factor, multi factor
sso, single sign on
csrf, xsrf, cross site request forgery
xss, cross site scripting
cors, cross origin
dos, denial of service
oom, out of memory
gc, garbage collection
fd, file descriptor
fs, filesystem, file system
os, operating system
cwd, current directory, working directory
stdin, standard input
stdout, standard output
stderr, standard error
stdlib, standard library
eof, end of file
eol, newline, line ending, line break, crlf
symlink, symbolic link, soft link
segfault, segmentation fault, sigsegv, segv
npe, null pointer
syscall, system call
man, manual, manpage
login, log in, sign in, signin, logon
logout, log out, sign out, signout
signup, sign up, register, registration
email, mail
id, identifier
url, uri
dedupe, deduplicate, dedup
dup, duplicate
resolve, resolution
analyze, analyse, analysis
optimize, optimise
normalize, normalise
serialize, serialise
recognize, recognise
sanitize, sanitise
customize, customise, custom
minify, minification, minimize, minimise
verify, verification
notify, notification
modify, modification
specify, specification
describe, description
define, definition
subscribe, subscription
apply, application
expire, expiry, expiration
fail, failure
close, closure
recover, recovery
discover, discovery
compare, comparison
convert, conversion
expand, expansion
exclude, exclusion
include, inclusion
collide, collision
decide, decision
permit, permission
scan, scanner
watch, watcher
parse, parser
load, loader
bundle, bundler
debug, debugger
lint, linter
log, logger
handle, handler
render, renderer
format, formatter
behavior, behaviour
color, colour
honor, honour
license, licence
cancel, cancelled
child, children
break, broke, broken
build, built
write, wrote, written
send, sent
run, ran
throw, threw, thrown
catch, caught
hide, hid, hidden
keep, kept
lose, lost, loss
find, found
choose, chose, chosen
freeze, froze, frozen
hang, hung
show, shown
bind, bound
override, overridden, overrode
overwrite, overwritten
rewrite, rewritten, rewrote
slow, slower, slowly
fast, faster, quick, quicker
large, larger, big, bigger, huge
small, smaller, tiny
old, older
new, newer
long, longer
short, shorter
safe, safety, safer
0, zero
2, two
3, three
4, four
301, 302, redirect
304, not modified
400, bad request
401, unauthorized
403, forbidden
404, not found
429, too many requests
500, internal server error
openapi, swagger
oidc, openid, openid connect
jwt, json web token
otp, totp, one time password, one time code
webauthn, passkey, fido
gh, github
acct, acc, account
org, organization, organisation
svc, service
srv, server
mgr, manager
gen, generate
calc, calculate
exec, execute
eval, evaluate
algo, algorithm
arch, architecture
bin, binary
col, column
desc, description
del, delete
rm, remove
doc, document
elem, element
fmt, format
hdr, header
iface, interface
misc, miscellaneous
ns, namespace
orig, original
perm, permission
pos, position
proc, process
proto, protocol
recv, receive
rev, revision
sec, second
ms, millisecond
seq, sequence
sig, signature
stmt, statement
sys, system
val, value
ver, version
vuln, vulnerability
invoke, invocation
detect, detector
compile, compiler
optimize, optimizer
manage, manager
provide, provider
verify, verifiable
parallel, parallelize
delete, deletion
destroy, destruction
produce, production
reduce, reduction
receive, receipt
maintain, maintenance
`;
