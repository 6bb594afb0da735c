// A question seldom uses the code's own words. In both lists a group is one line, or ends at a comma.

/** Abbreviations, spellings and irregular forms of one word. */
export const SAME_WORDS = `
address addr, administrator admin, allocate alloc, application app, argument arg argv, asynchronous async
attribute attr, authenticate auth authn, authorize auth authz, boolean bool, buffer buf, calculate calc, callback cb
certificate cert, character char, colour color, command cmd, commandline cli, compare cmp comparison, concatenate concat
configuration config conf cfg, connection conn, constant const, context ctx, convert conv conversion, copy cp
credential cred, database db, decrypt decryption, definition def define, delete del deletion, dependency dep
description desc describe, destination dest dst, development dev, dictionary dict, difference diff, directory dir folder
document doc, duplicate dup dupe, deduplicate dedup dedupe, element elem, environment env, error err, evaluate eval
exception exc, execute exec, executable exe, expression expr, extension ext, filesystem fs, format fmt, function func fn
generate gen, identifier id, image img, implementation impl, index idx indices, information info, initialize init
integer int, internationalization i18n, kubernetes k8s, language lang, length len, library lib, licence license
localization l10n, manager mgr, maximum max, memory mem, message msg, metadata meta, minimum min, navigation nav
network net, number num numeric, object obj, operation op, option opt, package pkg, parameter param
password passwd pwd, permission perm, position pos, preference pref, previous prev, process proc, property prop
protocol proto, random rand, reference ref, regex regexp, remove rm removal, repository repo, request req
response resp res, specification spec, source src, standard std, statistics stats, string str, synchronize sync
system sys, template tpl tmpl, temporary temp tmp, terminal term tty, transaction tx txn, utility util, value val
variable var, version ver, websocket ws, behaviour behavior, cancel cancellation, javascript js, typescript ts
write written wrote, read reading, build built, send sent, choose chosen choice, hide hidden, show shown, find found
keep kept, make made, run ran, break broke broken, catch caught, throw thrown, draw drawn, give given, take taken
tell told, hold held, lose lost, bind bound, freeze frozen, child children, sign signature, verify verification
expire expiry expiration, resolve resolution, fail failure, receive recv, analyse analysis, recover recovery
`;

/** Words that programmers use for much the same thing. */
export const RELATED_WORDS = `
abort cancel interrupt terminate stop kill halt, exit quit shutdown terminate, start launch spawn boot begin startup
add append insert attach, allow permit accept grant whitelist allowlist, block deny refuse reject forbid restrict ban
remove delete erase purge discard drop unlink prune clean destroy wipe, strip trim remove, clear reset flush
create make build generate construct produce new, setup initialize bootstrap scaffold skeleton
check validate verify ensure assert, detect guess infer sniff recognize determine identify, probe ping health alive
choose select pick, find search lookup locate discover query, list enumerate listing browse, scan walk traverse crawl
get fetch retrieve load obtain download, read load, save store persist write, send emit dispatch transmit post push
upload body payload multipart, reply response answer, change modify update edit alter mutate patch
replace substitute swap interpolate expand, override overwrite precedence, rename move, copy clone duplicate
convert transform translate turn map rewrite, merge combine join concatenate unite, split divide chunk tokenize cut
parse decode deserialize unmarshal extract interpret, serialize encode marshal stringify dump, escape sanitize quote safe
show display print render output draw, hide conceal mask redact suppress obscure, pretty format beautify indent
run execute invoke call, repeat retry again attempt backoff, wait sleep delay pause, resume continue restart
limit cap maximum bound threshold exceed quota, throttle rate limit bandwidth speed, large big huge oversized size
size length bytes, truncate shorten cut ellipsis abbreviate, count number total tally, sum total aggregate
timeout deadline hang slow, expire stale outdated ttl age, duration elapsed timing slow latency, date time timestamp clock
periodic interval schedule cron ticker poll, watch monitor observe notify, parallel concurrent worker thread pool
lock mutex exclusive, cache memoize remember reuse, queue backlog pending, batch bulk group, order sort rank priority
error exception failure fault panic crash, warn alert caution, broken corrupt damaged invalid malformed, fix repair recover mend
log logger trace audit, metric statistics telemetry counter, progress percent eta, debug debugger breakpoint
setting configuration option preference, flag option argument switch, default fallback, environment getenv environ
login signin authenticate credential, logout signout, signup register enrol, user account member, visitor client user
password passphrase secret credential, token jwt bearer, permission privilege role access acl mode, owner uid chown
encrypt cipher crypto seal, decrypt cipher crypto, hash digest checksum fingerprint sha, sign hmac, tls ssl https certificate
forge csrf xsrf, origin cors domain, host domain hostname, address ip, url uri link href, path route endpoint
forward proxy relay tunnel, redirect forward location, backend upstream, socket connection, browser client web
folder path tree, disk filesystem file, extension suffix, prefix leading, symlink link, temporary scratch, archive zip tar
compress gzip deflate zstd brotli zlib, decompress unzip inflate gunzip, mime mimetype media, charset encoding unicode utf
language locale translation, markup html, style css theme appearance, colour theme palette ansi, dark theme, icon svg glyph
image picture photo thumbnail, page view screen, dialog modal popup, sidebar toc navigation menu, heading header title
terminal console shell stdout, input stdin prompt, keyboard key shortcut hotkey, click press tap, width column wrap
placeholder variable template, pattern glob wildcard regex, match filter, ignore exclude skip omit, include import embed
unique distinct uuid, identical same equal duplicate, compare diff equal, circular cycle loop recursive, nested deep recursive
chain compose pipeline middleware, hook callback listener interceptor, intercept capture hook, plugin extension addon module
event signal notification, subscribe listen, publish broadcast emit, mail email smtp, stream pipe chunk
database sql storage, table schema model, row record entry item, field column attribute property, migrate upgrade
array list slice vector, dictionary map object, text string, number integer float digit, empty blank null missing
old previous last legacy, new latest fresh recent, obsolete deprecated legacy, unused orphan unreferenced dangling garbage
undo revert rollback restore, backup snapshot, refresh reload renew, rotate roll, free release dispose close cleanup
program executable binary command, external subprocess exec spawn, install setup, release publish deploy ship
help usage manual, example sample snippet demo, completion autocomplete suggest, fake mock stub dummy
pay payment charge billing invoice checkout, price cost amount fee, buy purchase order, cart basket, discount coupon promotion
compute calculate derive, normalize canonical clean, enable activate toggle, disable deactivate off, windows win32, macos darwin
job task, daemon background service, end finish complete done, prerequisite dependency depend, mandatory required
sensitive secret confidential, backtrace stacktrace traceback stack, typo misspell fuzzy suggest, twice multiple duplicate
ask prompt confirm interactive, postpone defer delay, lazy demand, tail follow, label prefix tag, hold buffer
collapse debounce deduplicate coalesce, starter init template, prevent guard avoid, instance pid singleton
reboot restart restore, remember persist session, transport adapter driver, runtime platform, verb method
shorthand alias shortcut, scroll pager, gutter margin, invisible nonprintable whitespace, unpack extract deserialize
harmless safe secure sanitize, measure profile benchmark, simulate emulate mock, compatible version, release version
simultaneous concurrent semaphore, spread distribute balance, incoming request inbound, outgoing outbound send
helper utility function, available list, environment dotenv, edit change watch, leak escape, register declare define
graceful drain shutdown, notification callback webhook, tolerance approximate epsilon, privilege root setuid
attachment file upload, recipient address, reconnect retry, keepalive idle persistent, trust allow approve
`;
