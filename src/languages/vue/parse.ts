import { componentParser } from '../script/component.ts';

/** A template may write `UserCard` as `<user-card>`, and `vAutoFocus` as `v-auto-focus`. */
export const parse = componentParser((word) => {
  const camel = word.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  return [camel, camel.charAt(0).toUpperCase() + camel.slice(1)];
});
