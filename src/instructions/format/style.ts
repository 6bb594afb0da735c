import { WellkeptError } from '../../core/errors.ts';

export const TRANSFORMS = ['split', 'space', 'sublist', 'unwrap'] as const;

export type Transform = (typeof TRANSFORMS)[number];

export interface StyleOptions {
  /** The transforms to apply. All four by default. */
  only?: readonly Transform[];
  /** The fewest words that a split may leave in a bullet. 8 by default. */
  minWords?: number;
}

export type Style = Required<StyleOptions>;

const DEFAULT_MIN_WORDS = 8;

export function resolveStyle(options: StyleOptions, settings: StyleOptions): Style {
  const only = options.only ?? settings.only ?? TRANSFORMS;
  const minWords = options.minWords ?? settings.minWords ?? DEFAULT_MIN_WORDS;
  const unknown = only.find((name) => !TRANSFORMS.includes(name));
  if (unknown !== undefined) {
    throw new WellkeptError(`"${unknown}" is not a transform.`, `Choose from ${TRANSFORMS.join(', ')}.`);
  }
  if (!Number.isInteger(minWords) || minWords < 1) {
    throw new WellkeptError(`The minimum of ${minWords} words is not valid.`, 'Give a whole number above 0.');
  }
  return { only: TRANSFORMS.filter((name) => only.includes(name)), minWords };
}
