import type { RuleCase } from '../case-builders.ts';

const AWAITING = {
  'one.ts': `export const teams = async () => parse(await get('/teams'));
`,
  'two.ts': `export const plans = async () => parse(await get('/plans'));
`,
};

export default [
  {
    name: 'a chain in a module that awaits',
    path: 'profile.ts',
    neighbours: AWAITING,
    source: `export function profile() {
  return get('/profile').then((text) => parse(text));
}
`,
    outcome: 'review',
  },
  {
    name: 'chains that nothing can await',
    path: 'a.ts',
    neighbours: AWAITING,
    source: `main().then(exit);
const Page = lazy(() => import('./page').then(pick));
queue = queue.then(next);
`,
    outcome: 'clean',
  },
  {
    name: 'a blocking call in a coroutine',
    path: 'a.py',
    before: `async def a():
    await b()
    await c()
`,
    source: `async def a():
    await b()
    await c()
async def d():
    time.sleep(1)
`,
    outcome: 'review',
  },
  {
    name: 'a blocking call in a plain function',
    path: 'a.py',
    before: `async def a():
    await b()
    await c()
`,
    source: `async def a():
    await b()
    await c()
def d():
    time.sleep(1)
`,
    outcome: 'clean',
  },
  {
    name: 'a sleeping thread in Rust',
    path: 'a.rs',
    before: `async fn a() { b().await; c().await; }
`,
    source: `async fn a() { b().await; c().await; }
async fn d() { std::thread::sleep(PAUSE); }
`,
    outcome: 'review',
  },
] satisfies RuleCase[];
