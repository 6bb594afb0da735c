import { unparsable, type Parser } from '../../syntax/source.ts';
import { componentParser } from '../script/component.ts';

const SETUP_SCRIPT = /<script\s(?:"[^"]*"|[^">])*?\bsetup\b/;
/** By `src`, or by Pug's `include` or `extends`. */
const TEMPLATE_ELSEWHERE = /^[ \t]*(?:<template\s[^>]*(?<=\s)src=|(?:include|extends) \S+\s*$)/m;

/** A template may write `UserCard` as `<user-card>`, and `vAutoFocus` as `v-auto-focus`. */
const parseComponent = componentParser((word) => {
  const camel = word.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  return [camel, camel.charAt(0).toUpperCase() + camel.slice(1)];
});

/** The template may use any name of a `<script setup>`, so that script cannot be judged without it. */
export const parse: Parser = (file) =>
  SETUP_SCRIPT.test(file.text) && TEMPLATE_ELSEWHERE.test(file.text)
    ? unparsable('its template is in another file')
    : parseComponent(file);
