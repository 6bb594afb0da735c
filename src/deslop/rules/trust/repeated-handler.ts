import { codeRule, startsOnNewLine } from '../code-rule.ts';

export const repeatedHandler = codeRule({
  name: 'repeated-handler',
  category: 'trust-and-type-noise',
  summary:
    'A handler that does exactly what the next one does, so that one would serve for both. They stay where a comment tells them apart. Reported.',
  find: (file, code) =>
    code.all('try').flatMap((node) => {
      const handlers = code.tryOf(node)?.handlers ?? [];
      return handlers.flatMap((handler, index) => {
        const next = handlers[index + 1];
        if (!next || code.text(handler.body) !== code.text(next.body)) return [];
        const added = [handler, next].find(({ node }) => startsOnNewLine(file, node));
        if (!added || code.hasComment({ start: handler.node.start, end: next.node.end })) return [];
        const other = added === handler ? 'next' : 'previous';
        return {
          span: added.node,
          evidence: `The ${other} handler has the same body, so one would serve for both.`,
        };
      });
    }),
});
