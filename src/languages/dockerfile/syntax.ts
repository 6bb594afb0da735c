import type { Comment } from '../../syntax/comments/model.ts';
import { belongsToSettings } from '../../syntax/comments/settings.ts';
import { freeForm } from '../../syntax/gaps.ts';
import type { TreeSource } from '../../syntax/source.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { NO_NODE, nodeTypes } from '../../syntax/tree-nodes.ts';

/** Each instruction, and what it says in plain words. */
const MEANINGS: Record<string, string> = {
  ADD: 'copy files',
  ARG: 'define build arguments',
  CMD: 'set default command start run',
  COPY: 'files',
  ENTRYPOINT: 'set entry point start run',
  ENV: 'set environment variables',
  EXPOSE: 'port',
  FROM: 'use base image',
  HEALTHCHECK: 'add health check',
  LABEL: 'add metadata',
  MAINTAINER: '',
  ONBUILD: '',
  RUN: '',
  SHELL: 'set',
  STOPSIGNAL: 'set stop signal',
  USER: 'set switch',
  VOLUME: 'create',
  WORKDIR: 'set working directory',
};

export const INSTRUCTIONS = Object.keys(MEANINGS).join('|');

/** `docker build --call=outline` prints a comment that opens with the name of the argument or stage below it. */
function describesArgumentOrStage({ lines }: TreeSource, { text, lastLine }: Comment): boolean {
  const below = lastLine < lines.count ? lines.textOf(lastLine + 1) : '';
  const [, name] = /^\s*(?:ARG|FROM\s.*\sAS)\s+([\w.-]+)/i.exec(below) ?? [];
  return name !== undefined && text.split('\n').some((line) => line.startsWith(`${name} `));
}

export const syntax: Syntax<TreeSource> = {
  nodes: {
    literal: nodeTypes('instruction parser_directive'),
    bareList: NO_NODE,
    statementList: nodeTypes('source_file'),
    memberList: NO_NODE,
    declaration: NO_NODE,
    function: NO_NODE,
    import: NO_NODE,
  },
  directives:
    /^[ \t]*(?:syntax|escape|check) ?=|\b(?:hadolint|dockerfile-utils|dockerfilelint|trivy|kics-scan)\b/im,
  // A commented-out instruction shows what can be switched on.
  directiveRun: new RegExp(String.raw`^[ \t]*(?:${INSTRUCTIONS}) `, 'm'),
  hidesCode: undefined,
  isReadByProgram: (source, block) =>
    belongsToSettings(source, block) || describesArgumentOrStage(source, block),
  // An instruction's node takes in all of its lines.
  meaningOfGap: freeForm,
  docs: { markers: [], requiredBy: undefined },
  layout: { alignsComments: false, needsSemicolons: false, keepsListBroken: () => false },
  snippetFrames: [],
  paraphrase: (code) => MEANINGS[/^\w+/.exec(code)?.[0].toUpperCase() ?? ''] ?? '',
};
