const FOLDERS = String.raw`
  node_modules bower_components jspm_packages \.yarn \.pnpm-store site-packages \.?venv \.tox
  _?vendor(?:ed)? third[-_]?party \.bundle Pods Carthage \.terraform \.git`;

const VENDORED = new RegExp(`(?:^|/)(?:${FOLDERS.trim().split(/\s+/).join('|')})/`);

/** Whether the file lies in a folder of other people's code. */
export function isVendoredPath(path: string): boolean {
  return VENDORED.test(path);
}
