const QUIET_PACKAGES = new Set(
  `bufio bytes context encoding/json errors fmt io maps math os path path/filepath regexp slices sort strconv strings
   sync time unicode unicode/utf8`.split(/\s+/),
);

/** Whether the quoted path is of a package of the standard library whose loading does nothing that shows. */
export function isQuietPackage(path: string): boolean {
  return QUIET_PACKAGES.has(path.slice(1, -1));
}
