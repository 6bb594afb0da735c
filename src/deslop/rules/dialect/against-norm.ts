import type { Style, Trait } from '../../../code/style/trait.ts';
import { sortSpans } from '../../../core/edits.ts';
import { styleOf } from '../../../languages/code.ts';
import { isSuppressed } from '../../inspect/suppressions.ts';
import type { ChangedSource, Instance, Rule } from '../../rule.ts';
import { CODE_LANGUAGES } from '../code-rule.ts';
import { asSentence, normOf, unchangedUsages } from './norms.ts';

/** One instance for the whole file: a reviewer needs to hear of a habit once. */
async function departure(file: ChangedSource, trait: Trait, rule: Rule): Promise<Instance | undefined> {
  const { source } = file;
  const added = trait.usagesIn(source).filter((usage) => usage.isSuspect && file.isNew(usage));
  if (added.length === 0) return undefined;
  // Most changes follow their file, and that shows without parsing a neighbour.
  const own = unchangedUsages(file, trait);
  if (own.length > 0 && [...added, ...own].every(({ form }) => form === own[0]?.form)) return undefined;

  const norm = await normOf(file, trait);
  const foreign = sortSpans(added).filter(
    (usage) => usage.form !== norm?.form && !isSuppressed(source, [usage], rule),
  );
  const [first] = foreign;
  if (!norm || !first) return undefined;

  const lines = new Set(foreign.map(({ start }) => source.lines.lineAt(start)));
  const edits = trait.rewrite?.(source, foreign) ?? [];
  const where = lines.size > 1 ? ` on ${lines.size} lines` : '';
  return {
    span: first,
    evidence: asSentence(`${norm.evidence}; the change uses ${first.form}${where}`),
    fix: edits.length > 0 ? { edits } : undefined,
  };
}

/** A rule that reports new code whose style differs from its module's. No norm, no finding. */
function againstNorm(topic: keyof Style, description: Pick<Rule, 'name' | 'summary'>): Rule {
  const rule: Rule = {
    ...description,
    category: 'foreign-dialect',
    languages: CODE_LANGUAGES,
    async find(file) {
      const traits = (await styleOf(file.source))[topic] ?? [];
      const instances = await Promise.all(traits.map((trait) => departure(file, trait, rule)));
      return instances.filter((instance) => instance !== undefined);
    },
  };
  return rule;
}

export const STYLE_RULES: readonly Rule[] = [
  againstNorm('naming', {
    name: 'foreign-naming',
    summary:
      'A function or variable in snake_case where the module writes camelCase, or the reverse. Names that mirror a key or override a parent are left alone. Reported.',
  }),
  againstNorm('quotes', {
    name: 'foreign-quotes',
    summary: "Strings in other quotes than the module's. Fixed, unless the string holds a quote.",
  }),
  againstNorm('semicolons', {
    name: 'foreign-semicolons',
    summary:
      'Semicolons in a module without them, or the reverse. Fixed; one that keeps two lines apart stays.',
  }),
  againstNorm('declarations', {
    name: 'foreign-declaration',
    summary:
      '`var` among `const` and `let`, among `:=` in Go, or among written types in Java; an interface among type aliases, or the reverse. A local `var` is fixed in Go, and in a script where block scope changes nothing.',
  }),
  againstNorm('types', {
    name: 'foreign-type-syntax',
    summary:
      '`typing.List`, `Optional`, `interface{}` or `Array<T>` in a module that writes the shorter form. Reported.',
  }),
  againstNorm('imports', {
    name: 'foreign-import',
    summary:
      "An import unlike the module's: no `node:` prefix, `require`, a file extension or its lack, a relative path among absolute ones, a wildcard. The prefix is fixed where no package is likely to share the name.",
  }),
  againstNorm('inlineImports', {
    name: 'inline-import',
    summary:
      'An import of the standard library inside a function, or a qualified Java name, in a module that imports at the top. Fixed in Python and Rust where the name means nothing else in the file. Other late imports may break a cycle, and are left alone.',
  }),
  againstNorm('logging', {
    name: 'print-among-logging',
    summary: 'Printing in a module that uses a logger, outside tests and entry points. Reported.',
  }),
  againstNorm('errors', {
    name: 'foreign-error-style',
    summary:
      'A panic or `unwrap()` among returned errors, a thrown string, a bare `Error` or `Exception` among specific classes, `%v` among `%w`. Reported.',
  }),
  againstNorm('functions', {
    name: 'foreign-function-style',
    summary:
      'An arrow among function declarations or the reverse, a class among function components, a named lambda, an anonymous class among lambdas, a final `return` among tail expressions. Reported.',
  }),
  againstNorm('async', {
    name: 'foreign-async-style',
    summary:
      'A returned `.then()` chain, or a blocking call in an async function, in a module that awaits. Reported, since a rewrite changes timing.',
  }),
];
