import { clean, fixed, js, review } from '../case-builders.ts';

const returning = (executor: string): string => js('f(a)', `return new Promise(${executor});`);

export default [
  fixed(
    'a literal',
    'a.js',
    returning('(resolve) => resolve(true)'),
    js('f(a)', 'return Promise.resolve(true);'),
  ),
  review('a value that may be a promise', 'a.js', returning('(resolve) => { resolve(a); }')),
  review(
    'another promise',
    'a.js',
    returning('(resolve, reject) => { load(a).then(resolve).catch(reject); }'),
  ),
  review(
    'another promise, through callbacks',
    'a.js',
    returning('(yes, no) => load(a).then((row) => yes(row), (error) => no(error))'),
  ),
  review(
    'an awaited call',
    'a.js',
    returning('async (yes, no) => { try { yes(await load(a)); } catch (e) { no(e); } }'),
  ),
  clean('a timer', 'a.js', returning('(resolve) => setTimeout(resolve, a)')),
  clean(
    'a race with a timer',
    'a.js',
    returning('(resolve, reject) => { setTimeout(reject, 9); a.then(resolve); }'),
  ),
  clean('a throw that becomes a rejection', 'a.js', returning('(resolve) => resolve(a())')),
];
