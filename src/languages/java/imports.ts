import { bareCode, firstGroups } from '../../syntax/scan.ts';

export interface JavaReferences {
  /** Empty for the default package. */
  packageName: string;
  /** Qualified names as written, in imports and in code. A wildcard import ends in `*`. */
  qualified: string[];
  /** The simple names of the types that the code mentions. */
  types: Set<string>;
  mocked: string[];
}

export function javaReferences(text: string): JavaReferences {
  const code = bareCode(text);
  const mock =
    /(?:@Mock(?:Bean|itoBean)?\b(?:\([^)]*\))?\s+(?:(?:private|protected|public|final)\s+)*|\bmock(?:Static|Construction)?\(\s*)([A-Z]\w*)/g;
  return {
    packageName: /^\s*package\s+([\w.]+)/m.exec(code)?.[1] ?? '',
    qualified: code.match(/(?<![\w.])(?:[a-z_]\w*\.)+(?:[A-Z]\w*|\*)/g) ?? [],
    types: new Set(code.match(/\b[A-Z]\w*/g)),
    mocked: firstGroups(code, mock),
  };
}

export function declaresJavaTests(text: string): boolean {
  return /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b|\bextends TestCase\b|\bpublic void test/.test(
    text,
  );
}
