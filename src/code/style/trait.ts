import type { Edit, Span } from '../../core/edits.ts';
import { isScript, CODE_LANGUAGES, type Language } from '../../syntax/languages.ts';
import { perSource, type ScriptSource, type Source, type TreeSource } from '../../syntax/source.ts';
import { isTestPath } from '../../conventions/tests.ts';

/** One place where the code chose between ways of writing the same thing. */
export interface Usage extends Span {
  /** The way it chose. It completes "the neighbours use ...". */
  form: string;
  /** Whether it is worth a word where the module does otherwise. Every usage counts towards the norm. */
  isSuspect: boolean;
}

interface Readers {
  script?: (source: ScriptSource) => Usage[];
  python?: (source: TreeSource) => Usage[];
  go?: (source: TreeSource) => Usage[];
  rust?: (source: TreeSource) => Usage[];
  java?: (source: TreeSource) => Usage[];
}

interface TraitOptions {
  /** How many usages make a norm, unless both neighbours show it. */
  least?: number;
  /** Many folders mix its forms, so two neighbours show a norm only in a small one. */
  isOftenMixed?: boolean;
  /** Edits that give the usages another form, for those that surely behave the same in it. */
  rewrite?(source: Source, usages: readonly Usage[]): Edit[];
}

/** One choice of style, such as that between single and double quotes. */
export interface Trait extends TraitOptions {
  languages: readonly Language[];
  usagesIn(source: Source): readonly Usage[];
}

export function defineTrait(readers: Readers, options: TraitOptions = {}): Trait {
  const keyOf = (language: Language): keyof Readers =>
    isScript(language) ? 'script' : (language as keyof Readers);
  return {
    ...options,
    languages: CODE_LANGUAGES.filter((language) => keyOf(language) in readers),
    usagesIn: perSource((source: Source) => {
      const read = readers[keyOf(source.language)] as ((source: Source) => Usage[]) | undefined;
      return read?.(source) ?? [];
    }),
  };
}

/** A form that is never reported. */
export function usual({ start, end }: Span, form: string): Usage {
  return { start, end, form, isSuspect: false };
}

/** A form that is reported in a module that does otherwise. */
export function suspect({ start, end }: Span, form: string): Usage {
  return { start, end, form, isSuspect: true };
}

/** The span's first line. A declaration is new or old by its head, whatever happened to its body. */
export function headOf({ lines }: Source, { start, end }: Span): Span {
  return { start, end: Math.min(end, lines.endOf(lines.lineAt(start))) };
}

/** Tests, benchmarks and examples have a style of their own. */
export function holdsTests({ path }: Source): boolean {
  return isTestPath(path) || /(^|\/)(benches|examples?)\//.test(path);
}
