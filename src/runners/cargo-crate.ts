import { parse } from 'smol-toml';
import { folderOf, nameOf } from '../core/paths.ts';
import { rustFileConditions, rustModules } from '../languages/rust/imports.ts';
import { asObject, isUnder, pathIn, stringsIn, type JsonObject, type ProjectLayout } from './layout.ts';

export interface Manifest {
  toml: JsonObject;
  name: string;
  /** The name by which other crates import the library. */
  library: string;
  /** The default features and all that they switch on. */
  features: Set<string>;
}

export interface RustModule {
  path: string;
  /** The file of its crate's root. */
  root: string;
  /** The arguments that choose its crate, such as `--bin NAME`. */
  target: string[];
  /** Its path inside the crate. */
  names: string[];
  parent?: string;
}

function parseToml(text: string): JsonObject {
  try {
    return parse(text);
  } catch {
    // Cargo will say what is wrong with it.
    return {};
  }
}

export function readManifest(layout: ProjectLayout, home: string): Manifest {
  const toml = parseToml(layout.text(pathIn(home, 'Cargo.toml')));
  const name = String(asObject(toml.package).name);
  const features = new Set(['default']);
  for (const feature of features)
    stringsIn(asObject(toml.features)[feature]).forEach((other) => features.add(other));
  return { toml, name, library: String(asObject(toml.lib).name ?? name).replaceAll('-', '_'), features };
}

/** Evaluates a `cfg` predicate for `cargo test` on this machine. What it cannot know counts as off. */
function holds(condition: string, { features }: Manifest): boolean {
  const family = process.platform === 'win32' ? 'windows' : 'unix';
  const system = { darwin: 'macos', win32: 'windows' }[process.platform as string] ?? process.platform;
  const set = new Set([
    'test',
    'debug_assertions',
    family,
    `target_family="${family}"`,
    `target_os="${system}"`,
  ]);
  for (const feature of features) set.add(`feature="${feature}"`);

  let rest = condition.replaceAll(/\s/g, '');
  for (let before = ''; before !== rest;) {
    before = rest;
    rest = rest.replaceAll(/\b(all|any|not)\(([^()]*)\)/g, (_, operator: string, list: string) => {
      const values = list
        .split(',')
        .filter(Boolean)
        .map((name) => set.has(name));
      const value = operator === 'all' ? values.every(Boolean) : values.includes(operator === 'any');
      return value ? 'test' : 'off';
    });
  }
  return set.has(rest);
}

function crateRoots(layout: ProjectLayout, home: string, { toml, name }: Manifest): RustModule[] {
  const roots = new Map<string, string[]>([[pathIn(home, 'src/main.rs'), ['--bin', name]]]);
  for (const [kind, folder] of [
    ['bin', 'src/bin'],
    ['test', 'tests'],
  ] as const) {
    const base = pathIn(home, folder);
    for (const path of layout.files.filter((file) => isUnder(base, file))) {
      const target = /^(\w[^/]*)(?:\/main)?\.rs$/.exec(path.slice(base.length + 1))?.[1];
      if (target) roots.set(path, [`--${kind}`, target]);
    }
    for (const { path, name: target } of Object.values(asObject(toml[kind])).map(asObject)) {
      if (typeof path === 'string' && /^\w/.test(String(target)))
        roots.set(pathIn(home, path), [`--${kind}`, String(target)]);
    }
  }
  const library = pathIn(home, String(asObject(toml.lib).path ?? 'src/lib.rs'));
  return [[library, ['--lib']] as [string, string[]], ...roots]
    .filter(([path]) => layout.has(path))
    .map(([path, target]) => ({ path, root: path, target, names: [] }));
}

/** Every file that a plain `cargo test` compiles, by path. */
export function crateModules(
  layout: ProjectLayout,
  home: string,
  manifest: Manifest,
): Map<string, RustModule> {
  const modules = new Map<string, RustModule>();
  const isOn = (conditions: string[]): boolean => conditions.every((condition) => holds(condition, manifest));
  const add = (module: RustModule): void => {
    const text = layout.text(module.path);
    if (modules.has(module.path) || !isOn(rustFileConditions(text))) return;
    modules.set(module.path, module);
    const ownsFolder = module.names.length === 0 || nameOf(module.path) === 'mod.rs';
    const folder = ownsFolder ? folderOf(module.path) : module.path.slice(0, -'.rs'.length);
    for (const { name, path: named, conditions } of rustModules(text)) {
      const places = named
        ? [pathIn(folderOf(module.path), named)]
        : [pathIn(folder, `${name}.rs`), pathIn(folder, name, 'mod.rs')];
      const path = places.find((place) => layout.has(place));
      if (path && isOn(conditions))
        add({ ...module, path, names: [...module.names, name], parent: module.path });
    }
  };
  crateRoots(layout, home, manifest).forEach(add);
  return modules;
}
