const FOLDERS = String.raw`
  node_modules bower_components jspm_packages \.yarn \.pnpm-store site-packages \.?venv \.tox
  _?vendor(?:ed)? third[-_]?party \.bundle Pods Carthage \.terraform \.git`;

const VENDORED = new RegExp(`(?:^|/)(?:${FOLDERS.trim().split(/\s+/).join('|')})/`);

/** Whether the file lies in a folder of other people's code. */
export function isVendoredPath(path: string): boolean {
  return VENDORED.test(path);
}

/** Whether the text opens as a library's release does: `/*! normalize.css v8.0.1 | MIT License`. */
export function hasReleaseBanner(text: string): boolean {
  return /^(?:@charset[^;]*;)?\s*\/\*![\s*]*[^\n]{1,80}?\bv?\d+\.\d+\.\d+/.test(text.slice(0, 300));
}
