import { posix } from 'node:path';
import { addTo } from '../../core/groups.ts';
import { folderOf, nameOf } from '../../core/paths.ts';
import { describingParagraph } from '../../syntax/outline/documentation.ts';
import { readContents } from '../files/content.ts';
import { foldersHolding } from '../files/folders.ts';
import { ImportResolver, isImport } from '../files/imports.ts';
import { kindOf } from '../files/kinds.ts';
import type { View, ViewFile } from '../files/view.ts';
import { commandsIn } from '../outline/commands.ts';
import { outlineOf } from '../outline/index.ts';
import { squashed, subjectOf } from './names.ts';

/** What other files say of one file or folder. */
export interface Remarks {
  /** A description: where it is declared or registered, in its header file, or in a README. */
  description?: string;
  /** The package script that runs it. */
  script?: string;
  /** The source files nearby that import it. */
  users: string[];
}

/** By path; a folder's ends in a slash. */
export type RemarksByPath = ReadonlyMap<string, Remarks>;

const OVERVIEW = /^(?:(?:readme|architecture|contributing|agents|claude)\.md|package\.json)$/i;
const MOST_NEIGHBOURS = 200;
const LONGEST_LINE = 400;

/** A documentation comment, any attributes, and the line that they belong to. */
const DOCUMENTED_LINE =
  /^((?:[ \t]*\/\/\/.*\n){1,20}|[ \t]*\/\*\*(?:[^*]|\*(?!\/)){1,1000}\*\/\n)(?:[ \t]*#\[.*\n)*[ \t]*(.+)/gm;
/** `mod sync;`, a re-export, and a variant that wraps a module's type: `Sync(sync::Args),`. */
const DECLARES_MODULE =
  /^(?:pub(?:\([^)]*\))? )?mod (\w+);|^export .* from ['"]\.\/([\w.-]+?)(?:\.\w+)?['"]|require\(['"]\.\/([\w.-]+?)(?:\.\w+)?['"]\)|^([A-Z]\w+)\((?:[\w<]+::)*\w*(?:Args|Command|Cmd|Opts|Options)>?\),/;
/** "- `a.ts`: text", "| `lib/` | text |" and "├── a.ts  # text". */
const LISTED_PATH =
  /^[\s│├└─|*+-]*[*[`]*([\w@.][\w@./-]*(?:\.\w+|\/))[*`]*(?:\]\([^)]*\))?[*`]*\s*(?::|[-–—|#]+)\s+([^|]{8,})\|?\s*$/;
const COMMAND_FOLDER = /(?:^|\/)(?:cmd|cli|(?:sub)?commands?)\//;

class Collector {
  readonly remarks = new Map<string, Remarks>();
  /** By folder and squashed name: the source files of that name, or that stand for a subfolder of that name. */
  readonly #modules = new Map<string, string[]>();
  /** By name: every file and folder. */
  readonly #places = new Map<string, Set<string>>();
  readonly #resolver: ImportResolver;

  constructor(paths: readonly string[], sources: readonly string[]) {
    this.#resolver = new ImportResolver(sources);
    for (const path of sources) {
      const subject = subjectOf(path);
      const home = nameOf(path).startsWith(subject) ? folderOf(path) : folderOf(folderOf(path));
      addTo(this.#modules, `${home}/${squashed(subject)}`, path);
    }
    for (const path of paths) {
      for (let place = path; place !== ''; place = folderOf(place)) {
        const places = this.#places.get(nameOf(place)) ?? new Set();
        this.#places.set(nameOf(place), places.add(place === path ? path : `${place}/`));
      }
    }
  }

  #of(path: string): Remarks {
    if (!this.remarks.has(path)) this.remarks.set(path, { users: [] });
    return this.remarks.get(path) as Remarks;
  }

  /** A module lies beside the file that names it, in that file's own folder, or in a folder of commands. */
  #moduleNamed(name: string, from: string): string | undefined {
    const homes = [nameOf(from).replace(/\.\w+$/, ''), '.', 'commands', 'cmd'];
    const found = homes
      .map((home) => posix.join(folderOf(from), home).replace(/^\.$/, ''))
      .map((home) => this.#modules.get(`${home}/${squashed(name)}`)?.filter((path) => path !== from))
      .find((paths) => paths?.length);
    return found?.length === 1 ? found[0] : undefined;
  }

  #placeNamed(written: string, from: string): string | undefined {
    const places = [...(this.#places.get(nameOf(written.replace(/\/$/, ''))) ?? [])];
    const folder = from.slice(0, -nameOf(from).length);
    const exact = places.find((place) => place === posix.join(folder, written));
    const alike = places.filter((place) => place.startsWith(folder) && place.endsWith(`/${written}`));
    return exact ?? (alike.length === 1 ? alike[0] : undefined);
  }

  #describe(path: string | undefined, description: string | undefined): void {
    if (path && description) this.#of(path).description ??= description;
  }

  readSource(path: string, text: string): void {
    for (const [, comment = '', line = ''] of text.matchAll(DOCUMENTED_LINE)) {
      const name = DECLARES_MODULE.exec(line.slice(0, LONGEST_LINE))?.slice(1).find(Boolean);
      const lines = comment.split('\n').map((part) => part.replace(/^\s*(?:\/\/\/|\/?\*+\/?)|\*\/$/g, ''));
      if (name) this.#describe(this.#moduleNamed(name, path), describingParagraph(lines));
    }
    for (const { name, help } of commandsIn(text)) {
      const isOwn = squashed(subjectOf(path)).endsWith(squashed(name));
      const command = !isOwn && this.#moduleNamed(name, path);
      const isItsCode =
        command &&
        (COMMAND_FOLDER.test(command) || text.includes(`/${name}`) || text.includes(`import ${name}`));
      if (isItsCode) this.#describe(command, help);
    }
    // The arguments of all commands may be declared in one file, each with its help, and the code of each in its own.
    for (const { name, kind, doc } of COMMAND_FOLDER.test(path) || /(?:cli|args)\.\w+$/.test(path)
      ? outlineOf(path, text).declarations
      : []) {
      const command =
        kind === 'type' && this.#moduleNamed(name.replace(/(?:Args|Command|Cmd|Opts|Options)$/, ''), path);
      if (command && COMMAND_FOLDER.test(command)) this.#describe(command, doc);
    }
    if (path.endsWith('.go') && /^\/[/*]\s*Package \w+ /m.test(text))
      this.#describe(`${folderOf(path)}/`, outlineOf(path, text).header);
    if (/\.h(?:pp|h)?$/.test(path)) {
      const code = this.#modules
        .get(`${folderOf(path)}/${squashed(subjectOf(path))}`)
        ?.find((other) => other !== path);
      this.#describe(code, code && outlineOf(path, text).header);
    }
    for (const line of text.split('\n')) {
      const mayImport = line.length <= LONGEST_LINE && (isImport(line) || line.startsWith('} from '));
      const used = mayImport && this.#resolver.resolve(path, line);
      if (used && used !== path && !this.#of(used).users.includes(path)) this.#of(used).users.push(path);
    }
  }

  readOverview(path: string, text: string): void {
    if (path.endsWith('.json')) {
      for (const [, name, command = ''] of (/"scripts": *\{[^]*?\n\s*\}/.exec(text)?.[0] ?? '').matchAll(
        /"([\w:.-]+)": *"(.*)"/g,
      )) {
        const file = /\b(?:node|tsx|ts-node|bun|bash|sh)(?: run)? (?:\.\/)?([\w./-]+\.\w+)/.exec(
          command,
        )?.[1];
        if (file) this.#of(posix.join(folderOf(path), file)).script ??= name;
      }
      return;
    }
    for (const line of text.split('\n')) {
      const [, written, description] = LISTED_PATH.exec(line.slice(0, LONGEST_LINE)) ?? [];
      if (written) this.#describe(this.#placeNamed(written, path), description?.trim());
    }
  }
}

/** Reads the source beside and just above `files`, and the overviews of the folders that hold them. */
export async function gatherRemarks(
  view: View,
  listed: readonly ViewFile[],
  files: readonly ViewFile[],
): Promise<RemarksByPath> {
  if (files.length === 0) return new Map();
  const pathsOf = (some: readonly ViewFile[]): string[] => some.map(({ path }) => path);
  const own = new Set(pathsOf(files).map(folderOf));
  const room = new Map(
    [...own].flatMap((folder) =>
      [folder, folderOf(folder), folderOf(folderOf(folder))].map((near) => [near, MOST_NEIGHBOURS]),
    ),
  );
  const folders = foldersHolding(pathsOf(files)).add('');
  const sources = listed.filter(({ path }) => kindOf(path) === 'source');
  const neighbours = sources.filter(({ path }) => {
    const left = room.get(folderOf(path)) ?? 0;
    if (left > 0) room.set(folderOf(path), left - 1);
    return left > 0;
  });
  const overviews = listed.filter(({ path }) => OVERVIEW.test(nameOf(path)) && folders.has(folderOf(path)));

  const collector = new Collector(pathsOf(listed), pathsOf(sources));
  for await (const [{ path }, content] of readContents(view, [...neighbours, ...overviews])) {
    if (content.kind !== 'text') continue;
    if (OVERVIEW.test(nameOf(path))) collector.readOverview(path, content.text);
    else collector.readSource(path, content.text);
  }
  return collector.remarks;
}
