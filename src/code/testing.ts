import type { Span } from '../core/edits.ts';
import type { Node } from './facts.ts';

/** What an assertion claims, as the text of its parts. `holds` claims that `actual` is true. */
export interface Assertion {
  node: Span;
  relation: 'holds' | 'equals' | 'exists' | 'at least' | 'is a' | 'other';
  actual: string;
  expected?: string | undefined;
}

/** How a language's test libraries are used. Patterns are matched against the text of a test. */
export interface Testing {
  /** Anything with which a test fails on purpose, assertions included. */
  fails: RegExp;
  /** Names of the language and its test libraries, which run none of the project's code. */
  toolkit: RegExp;
  /** Makes a mock. What the call's arguments name is only imitated. */
  mock?: RegExp;
  /** Gives something a canned answer. The groups that match, joined by a dot, are its name. Global. */
  stub?: RegExp;
  /** A callee that is surely a class, where no keyword marks a construction. */
  construction?: RegExp;
  /** A handler that catches a failed assertion. By default, every broad one does. */
  catchesFailure?: RegExp;
  /** A project can add methods to built-in values, so an unknown method may be its own. */
  extendsBuiltins?: boolean;
}

export interface Test {
  /** With its decorators or annotations. */
  node: Span;
  title: string;
  body: Node;
  /** Those that could be read. `testing.fails` may match more. */
  assertions: Assertion[];
  testing: Testing;
}

/** A marker that always keeps tests from running. `focuses` marks the only ones that do run. */
export interface Skip {
  marker: Span;
  /** Where the test or group is named. */
  subject: Span;
  reason: string | undefined;
  focuses?: boolean;
}

/** Reads the assertions of libraries that name the relation in the function, as `assertEquals(a, b)` does. */
export function namedAssertion(node: Span, method: string, [actual = '', expected]: string[]): Assertion {
  if (/^(?:assert_?)?(?:true|ok)$|^assert$/i.test(method)) return { node, relation: 'holds', actual };
  if (/^(?:assert_?)?(?:is)?not(?:null|none|nil)$/i.test(method)) return { node, relation: 'exists', actual };
  if (/^(?:assert_?)?greater(?:or)?equal$/i.test(method))
    return { node, relation: 'at least', actual, expected };
  if (/^assertIsInstance$/.test(method)) return { node, relation: 'is a', actual, expected };
  const isEquality = /^(?:assert_?)?(?:deep)?(?:strict)?(?:eq|equals?|same|is)$/i.test(method);
  return { node, relation: isEquality ? 'equals' : 'other', actual, expected };
}
