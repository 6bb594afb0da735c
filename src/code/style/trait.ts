import { isTestPath } from '../../conventions/tests.ts';
import type { Edit, Span } from '../../core/edits.ts';
import { perSource, textOf, type Source, type TreeNode, type TreeSource } from '../../syntax/source.ts';
import { fieldOf } from '../../syntax/tree-nodes.ts';

/** One place where the code chose between ways of writing the same thing. */
export interface Usage extends Span {
  /** The way it chose. It completes "the neighbours use ...". */
  form: string;
  /** Whether it is worth a word where the module does otherwise. Every usage counts towards the norm. */
  isSuspect: boolean;
}

/** One choice of style, such as that between single and double quotes. */
export interface Trait {
  usagesIn(source: Source): readonly Usage[];
  /** How many usages make a norm, unless both neighbours show it. */
  least?: number;
  /** Many folders mix its forms, so two neighbours show a norm only in a small one. */
  isOftenMixed?: boolean;
  /** Edits that give the usages another form, for those that surely behave the same in it. */
  rewrite?(source: Source, usages: readonly Usage[]): Edit[];
}

/** A language's traits, by the topic of the rule that checks them. */
export type Style = Partial<
  Record<
    | 'naming'
    | 'quotes'
    | 'semicolons'
    | 'declarations'
    | 'types'
    | 'imports'
    | 'inlineImports'
    | 'logging'
    | 'errors'
    | 'functions'
    | 'async',
    Trait[]
  >
>;

export function trait<Input extends Source>(
  read: (source: Input) => Usage[],
  options: Omit<Trait, 'usagesIn'> = {},
): Trait {
  return { ...options, usagesIn: perSource(read) };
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

/** `usual` for the first line of each span. */
export function usualHeads(source: Source, spans: readonly Span[], form: string): Usage[] {
  return spans.map((span) => usual(headOf(source, span), form));
}

/** `suspect` for the first line of each span. */
export function suspectHeads(source: Source, spans: readonly Span[], form: string): Usage[] {
  return spans.map((span) => suspect(headOf(source, span), form));
}

/** Leaves tests out. */
export function inProduct<Input extends Source>(
  read: (source: Input) => Usage[],
): (source: Input) => Usage[] {
  return (source) => (holdsTests(source) ? [] : read(source));
}

/** Empty where the node has no such field. */
export function fieldText(source: TreeSource, node: TreeNode | undefined, field: string): string {
  const child = fieldOf(node, field);
  return child ? textOf(source, child) : '';
}
