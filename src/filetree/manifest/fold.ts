import { estimateTokenCount } from 'tokenx';
import { comparePaths, folderOf } from '../../core/paths.ts';
import { plural } from '../../core/text.ts';
import type { Entry } from './model.ts';
import { entryLine, groupByFolder, headingLine } from './render.ts';

interface Folder {
  path: string;
  entries: Entry[];
  children: Folder[];
  /** Files in it and below it. */
  total: number;
  /** How many children have a heading of their own. The files of the others count as hidden in this folder. */
  opened: number;
  /** How many entries are printed. */
  shown: number;
}

/** Tokenizers differ, so this takes the higher of two estimates. */
export function tokensOf(text: string): number {
  return Math.max(estimateTokenCount(text), Math.ceil(text.length / 4));
}

function buildTree(entries: readonly Entry[], top: string): Folder {
  const folders = new Map<string, Folder>();
  const folderAt = (path: string): Folder => {
    const known = folders.get(path);
    if (known) return known;
    const folder: Folder = { path, entries: [], children: [], total: 0, opened: 0, shown: 0 };
    folders.set(path, folder);
    if (path !== top) folderAt(folderOf(path)).children.push(folder);
    return folder;
  };
  for (const [path, group] of groupByFolder(entries)) folderAt(path).entries = group;
  // A folder that only leads to one other is no level of its own.
  const finish = (folder: Folder): Folder => {
    const [only] = folder.children;
    if (only && folder.children.length === 1 && folder.entries.length === 0) return finish(only);
    folder.children = folder.children.map(finish).sort((a, b) => comparePaths(a.path, b.path));
    folder.total = folder.children.reduce((sum, child) => sum + child.total, folder.entries.length);
    return folder;
  };
  return finish(folderAt(top));
}

function heading({ path }: Folder, hidden: number, shown: number): string {
  return hidden === 0
    ? headingLine(path)
    : `${headingLine(path)} (${plural(hidden, shown > 0 ? 'more file' : 'file')})`;
}

function linesOf(folder: Folder): string[] {
  const opened = folder.children.slice(0, folder.opened);
  const hidden = opened.reduce((rest, child) => rest - child.total, folder.total - folder.shown);
  const own = folder.entries.slice(0, folder.shown).map(entryLine);
  const head = hidden + own.length > 0 ? [heading(folder, hidden, own.length)] : [];
  return [...head, ...own, ...opened.flatMap(linesOf)];
}

/** The shape of the tree gets this much of the budget before any summary gets some. */
const SHAPE_SHARE = 0.5;

class Folding {
  /** The folders that have a heading, the shallowest first. */
  readonly #visible: Folder[];
  #spent: number;

  constructor(top: Folder) {
    this.#visible = [top];
    this.#spent = Folding.#headingCost(top);
  }

  static #headingCost(folder: Folder): number {
    return tokensOf(heading(folder, folder.total, 1)) + 1;
  }

  #spend(cost: number, limit: number): boolean {
    const fits = this.#spent + cost <= limit;
    if (fits) this.#spent += cost;
    return fits;
  }

  /** A folder shows all its children or none, unless it is the top one and has too many. */
  openFolders(limit: number): void {
    for (const folder of this.#visible) {
      const closed = folder.children.slice(folder.opened);
      const steps = folder === this.#visible[0] ? closed.map((child) => [child]) : [closed];
      for (const step of steps) {
        if (
          !this.#spend(
            step.reduce((sum, child) => sum + Folding.#headingCost(child), 0),
            limit,
          )
        )
          break;
        folder.opened += step.length;
        for (const child of step) this.#visible.push(child);
      }
    }
  }

  showEntries(limit: number): void {
    for (const folder of this.#visible) {
      for (const entry of folder.entries.slice(folder.shown)) {
        if (!this.#spend(tokensOf(entryLine(entry)) + 1, limit)) return;
        folder.shown++;
      }
    }
  }

  get shown(): number {
    return this.#visible.reduce((sum, { shown }) => sum + shown, 0);
  }
}

/** The entries below `top` in at most `budget` tokens. A heading counts the files that are folded into it. */
export function fold(
  entries: readonly Entry[],
  top: string,
  budget: number,
): { lines: string[]; shown: number } {
  const whole = [...groupByFolder(entries)]
    .sort(([a], [b]) => comparePaths(a, b))
    .flatMap(([path, group]) => [headingLine(path), ...group.map(entryLine)]);
  if (whole.length <= budget && tokensOf(`${whole.join('\n')}\n`) <= budget)
    return { lines: whole, shown: entries.length };
  const tree = buildTree(entries, top);
  const folding = new Folding(tree);
  folding.openFolders(budget * SHAPE_SHARE);
  folding.showEntries(budget);
  folding.openFolders(budget);
  folding.showEntries(budget);
  return { lines: linesOf(tree), shown: folding.shown };
}
