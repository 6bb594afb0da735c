import { componentParser } from '../script/component.ts';

/** `$count` is the value of the store `count`. */
export const parse = componentParser((word) => [word.replace(/^\$/, '')]);
