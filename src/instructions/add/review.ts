import { holdsSecret } from '../../conventions/secrets.ts';
import { Lines } from '../../core/lines.ts';
import { wordingOf } from '../assess/duplicate-rule.ts';
import { enforcementFinder } from '../assess/enforced-elsewhere.ts';
import { accompanies, filesMatching, type Load } from '../assess/loading.ts';
import { statementsOf } from '../assess/statements.ts';
import { placeOf, type Survey } from '../assess/survey.ts';
import { findUnknownNames } from '../assess/unknown-names.ts';
import { findVagueRule } from '../assess/vague-rule.ts';
import type { InstructionFile } from '../files/rule-file.ts';
import type { RuleDraft } from './drafts.ts';

export interface Objection {
  rule: string;
  message: string;
}

async function missingEvidence(
  { inspection: { tree } }: Survey,
  evidence: readonly string[],
): Promise<string[]> {
  const places = evidence.map((place) => {
    const [, path = '', line = '0'] = /^(.*?)(?::(?:\d+-)?(\d+))?$/s.exec(place) ?? [];
    return { place, path, line: Number(line) };
  });
  const isOwn = (path: string): boolean =>
    tree.endingIn(path.replace(/\/$/, '')).includes(path.replace(/\/$/, ''));
  const contents = await tree.read(places.map(({ path }) => path).filter(isOwn));
  return places
    .filter(({ path, line }) => !isOwn(path) || line > new Lines(String(contents.get(path) ?? '')).count)
    .map(({ place }) => place);
}

/** Why a draft should not be added. `file` holds the draft alone, at the path where `load` would find it. */
export async function objectionsTo(
  survey: Survey,
  draft: RuleDraft,
  file: InstructionFile,
  load: Load,
): Promise<Objection[]> {
  const { inspection, loadsOf } = survey;
  const { tree } = inspection;
  const statements = statementsOf(file);
  const wordings = new Set(statements.filter(({ item }) => !item?.parent).map(wordingOf));
  const isLoadedToo = (other: InstructionFile): boolean =>
    other.path === file.path || loadsOf(other).some((each) => accompanies(each, load, tree));
  const originals = survey.statements.filter(
    (other) => wordings.has(wordingOf(other)) && isLoadedToo(other.file),
  );
  const [unknown, evidence, findEnforced] = await Promise.all([
    findUnknownNames(inspection, file),
    missingEvidence(survey, draft.evidence ?? []),
    enforcementFinder({ ...survey, loadsOf: () => [load] }),
  ]);
  const dead = (draft.paths ?? []).filter(
    (glob) => filesMatching({ ...load, folder: '', globs: [glob] }, tree).size === 0,
  );
  return [
    ...unknown.map((name) => ({
      rule: 'unknown-reference',
      message: `The project has no \`${name}\`. Correct the name, or describe the thing in plain words.`,
    })),
    ...evidence.map((place) => ({
      rule: 'unknown-reference',
      message: `The evidence ${place} does not exist. Give PATH or PATH:LINE, from the root.`,
    })),
    ...dead.map((glob) => ({
      rule: 'dead-pattern',
      message: `The pattern \`${glob}\` matches no file. Write it from the root.`,
    })),
    ...originals
      .slice(0, 1)
      .map((original) => ({ rule: 'duplicate-rule', message: `This repeats ${placeOf(original)}.` })),
    ...[...statements.flatMap(findEnforced), ...statements.flatMap(findVagueRule)].map(
      ({ rule, message }) => ({ rule, message }),
    ),
    ...(holdsSecret(draft.text)
      ? [{ rule: 'secret', message: 'This holds a key or token. Name its variable in its place.' }]
      : []),
  ];
}
