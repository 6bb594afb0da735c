import { anyOf } from '../../core/patterns.ts';
import { readsDocs } from '../../syntax/comments/read-docs.ts';
import { childNodes } from '../../syntax/comments/subject.ts';
import { treeParser } from '../../syntax/parse-tree.ts';
import type { TreeSource } from '../../syntax/source.ts';
import type { Gap } from '../../syntax/syntax.ts';
import { COMMON_NODES } from '../../syntax/tree-nodes.ts';
import { docstringsOf } from './docstrings.ts';
import { privateParts } from './private-parts.ts';
import { pythonProber } from './probe.ts';

function indentation({ lines }: TreeSource, { token, previous, breaksLine, isInBrackets }: Gap): string {
  if (previous && (isInBrackets || !breaksLine)) return '';
  return `\n${lines.indentOf(lines.lineAt(token.start))}`;
}

export const parse = treeParser({
  nodes: COMMON_NODES,
  directives: anyOf(
    /^[ \t]*(?:type|pylint|pyright|mypy|pytype|ty|pyrefly|bandit) ?:|\bpyre-/,
    /^[ \t]*(?:ruff|flake8|fmt|yapf|isort|autopep8|cython|distutils|doctest) ?:/,
    /\bcoding[:=]|^[ \t]*translators\b|^: /,
  ),
  // Inline script metadata: https://peps.python.org/pep-0723/
  directiveRun: /^\/\/\/ [\w-]+$/m,
  hidesCode: undefined,
  isReadByProgram: readsDocs(),
  meaningOfGap: indentation,
  docs: {
    markers: [],
    strings: docstringsOf,
    requiredBy: {
      files: ['pyproject.toml', 'ruff.toml', '.ruff.toml', 'setup.cfg', '.flake8', '.pre-commit-config.yaml'],
      pattern:
        /pydocstyle|flake8-docstrings|interrogate|docstring-convention|select ?= ?\[[^\]]*["'](?:D1?|ALL)["']/,
    },
  },
  layout: {
    alignsComments: false,
    needsSemicolons: true,
    placeholder: /^(?:pass\b|\.\.\.)/,
    // Black keeps a list broken that ends in a comma.
    keepsListBroken: (_source, _comment, list) =>
      childNodes(list).findLast(({ type }) => !/^(?:comment|[)\]}])$/.test(type))?.type === ',',
  },
  snippetFrames: [['', '\n']],
  privateParts,
  passesOnImports: true,
  prober: pythonProber,
});
