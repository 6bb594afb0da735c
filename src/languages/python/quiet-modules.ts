const QUIET_MODULES = new Set(
  `abc argparse array ast asyncio base64 bisect calendar collections collections.abc concurrent.futures contextlib
  copy csv dataclasses datetime decimal difflib enum errno fnmatch fractions functools glob gzip hashlib heapq hmac
  html inspect io ipaddress itertools json logging math operator os os.path pathlib pickle platform pprint queue
  random re secrets shlex shutil signal socket stat statistics string struct subprocess sys tempfile
  textwrap threading time traceback types typing unicodedata unittest unittest.mock urllib urllib.error urllib.parse
  urllib.request uuid warnings weakref zipfile`.split(/\s+/),
);

/** A standard module that exists on every system and version, and changes nothing by being loaded. */
export function isQuietModule(name: string): boolean {
  return QUIET_MODULES.has(name);
}
