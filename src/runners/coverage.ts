import { addTo } from '../core/groups.ts';
import { nameOf } from '../core/paths.ts';
import { publicNames } from '../syntax/scan.ts';
import type { ProjectLayout } from './layout.ts';

/** Who loads whom. A node is a file, or in Go a package's file. */
export interface ImportGraph {
  importsOf(path: string): readonly string[];
  /** The files that a test replaces with mocks. */
  mocksOf?(test: string): readonly string[];
  /** Whether a candidate holds tests that a supported runner can run. */
  isTest(path: string): boolean;
}

const FEW_TESTS = 3;

/** What a file is about: "cart" for cart.ts, cart/index.ts, test_cart.py and CartTest.java. */
function subjectOf(path: string): string {
  const stem = nameOf(path).replace(/\..*/, '');
  const folder = path.split('/').at(-2) ?? '';
  return (/^(index|__init__|mod|tests?)$/.test(stem) ? folder : stem)
    .replace(/^(tests?[_-]|Test(?=[A-Z]))|([_-](tests?|spec)|Tests?|TestCase)$/g, '')
    .replaceAll(/[_-]/g, '')
    .toLowerCase();
}

/** The number of imports between the nearest of `starts` and every file that they lead to. */
function distancesFrom(
  starts: readonly string[],
  next: (path: string) => readonly string[],
): Map<string, number> {
  const distances = new Map(starts.map((start) => [start, 0]));
  for (const [path, distance] of distances) {
    for (const other of next(path)) if (!distances.has(other)) distances.set(other, distance + 1);
  }
  return distances;
}

function reaches(graph: ImportGraph, test: string, target: string): boolean {
  const mocked = new Set(graph.mocksOf?.(test));
  if (mocked.size === 0) return true;
  return distancesFrom([test], (path) => graph.importsOf(path).filter((file) => !mocked.has(file))).has(
    target,
  );
}

/** The tests that load the target through other files, nearest first. */
function indirectTests(graph: ImportGraph, tests: readonly string[], target: string): [string, number][] {
  const importers = new Map<string, string[]>();
  for (const path of distancesFrom(tests, graph.importsOf).keys()) {
    for (const file of graph.importsOf(path)) addTo(importers, file, path);
  }
  const isTest = new Set(tests);
  return [...distancesFrom([target], (path) => importers.get(path) ?? [])].filter(
    ([path]) => isTest.has(path) && reaches(graph, path, target),
  );
}

/** Behind an index file every test is equally near. Those that use one of the target's names are nearer. */
function preferUsers(layout: ProjectLayout, tests: string[], target: string): string[] {
  const names = publicNames(layout.text(target));
  const users = tests.filter((test) =>
    layout
      .text(test)
      .match(/\w+/g)
      ?.some((word) => names.has(word)),
  );
  return users.length > 0 ? users : tests;
}

/**
 * The narrowest set of tests that load the target. In order: the target itself, a test named after it that
 * imports it, all that import it, and the nearest that load it through other files. Each step reads more
 * files than the one before, and most searches end at the second.
 */
export function coveringTests(
  layout: ProjectLayout,
  graph: ImportGraph,
  candidates: readonly string[],
  target: string,
): string[] {
  if (candidates.includes(target) && graph.isTest(target)) return [target];
  const subject = subjectOf(target);
  const isNamesake = (test: string): boolean => subjectOf(test) === subject;
  const isDirect = (test: string): boolean =>
    graph.importsOf(test).includes(target) && graph.isTest(test) && !graph.mocksOf?.(test).includes(target);

  const namesakes = candidates.filter((test) => isNamesake(test) && isDirect(test));
  if (namesakes.length > 0) return namesakes.sort();
  const direct = candidates.filter(isDirect);
  const rest = direct.length > 0 ? candidates.filter(isNamesake) : candidates;
  const indirect = indirectTests(graph, rest.filter(graph.isTest), target);
  const named = indirect.map(([test]) => test).filter(isNamesake);
  if (direct.length + named.length > 0) return [...direct, ...named].sort();

  const nearest = indirect.filter(([, distance]) => distance === indirect[0]?.[1]).map(([test]) => test);
  return (nearest.length > FEW_TESTS ? preferUsers(layout, nearest, target) : nearest).sort();
}
