/** Evaluates names joined by `!`, `&&`, `||` and brackets. */
export function evaluateCondition(condition: string, isSet: (name: string) => boolean): boolean {
  let rest = condition.replaceAll(/[^\s!&|()]+/g, (name) => (isSet(name) ? '1' : '0')).replaceAll(/\s/g, '');
  const reduce = (flat: string): string => {
    const holds = (term: string): boolean => term.endsWith('1') === (term.length % 2 === 1);
    return flat.split('||').some((terms) => terms.split('&&').every(holds)) ? '1' : '0';
  };
  for (let before = ''; before !== rest;) {
    before = rest;
    rest = rest.replaceAll(/\(([^()]*)\)/g, (_, inner: string) => reduce(inner));
  }
  return reduce(rest) === '1';
}
