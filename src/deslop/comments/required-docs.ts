import { folderOf } from '../../core/paths.ts';
import type { Language } from '../../syntax/languages.ts';
import type { ChangedSource } from '../rule.ts';

interface Requirement {
  files: readonly string[];
  pattern: RegExp;
}

const ESLINT: Requirement = {
  files: ['js', 'mjs', 'cjs', 'ts']
    .map((extension) => `eslint.config.${extension}`)
    .concat(['', '.js', '.cjs', '.json', '.yml', '.yaml'].map((extension) => `.eslintrc${extension}`)),
  pattern: /require-jsdoc|jsdoc\/recommended|jsdoc\.configs/,
};

const DOXYGEN: Requirement = { files: ['Doxyfile'], pattern: /^WARN_AS_ERROR\s*=\s*(?!NO)\w/m };

const REQUIREMENTS: Partial<Record<Language, Requirement>> = {
  typescript: ESLINT,
  tsx: ESLINT,
  javascript: ESLINT,
  python: {
    files: ['pyproject.toml', 'ruff.toml', '.ruff.toml', 'setup.cfg', '.flake8', '.pre-commit-config.yaml'],
    pattern:
      /pydocstyle|flake8-docstrings|interrogate|docstring-convention|select ?= ?\[[^\]]*["'](?:D1?|ALL)["']/,
  },
  rust: { files: ['Cargo.toml', 'lib.rs', 'main.rs', 'mod.rs'], pattern: /missing[_-]docs/ },
  java: {
    files: [
      'checkstyle.xml',
      'config/checkstyle/checkstyle.xml',
      'pom.xml',
      'build.gradle',
      'build.gradle.kts',
    ],
    pattern: /MissingJavadoc|JavadocVariable|(?:sun|google)_checks|Xdoclint:all(?!,-missing)/,
  },
  csharp: { files: ['Directory.Build.props'], pattern: /<GenerateDocumentationFile>\s*true|StyleCop/i },
  php: {
    files: ['phpcs.xml', 'phpcs.xml.dist', '.phpcs.xml.dist'],
    pattern: /Commenting|WordPress|Drupal|PEAR/,
  },
  c: DOXYGEN,
  cpp: DOXYGEN,
};

/** Whether the project's compiler or linter is set to object to a missing doc comment. */
export function requiresDocs(file: Pick<ChangedSource, 'source' | 'projectFile'>): boolean {
  const requirement = REQUIREMENTS[file.source.language];
  if (!requirement) return false;
  const { files, pattern } = requirement;
  if (pattern.test(file.source.text)) return true;
  for (let folder = folderOf(file.source.path); ; folder = folderOf(folder)) {
    const prefix = folder === '' ? '' : `${folder}/`;
    if (files.some((name) => pattern.test(file.projectFile(prefix + name) ?? ''))) return true;
    if (folder === '') return false;
  }
}
