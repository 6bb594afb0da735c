import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import * as v from 'valibot';
import { WellkeptError } from './errors.ts';
import { Lines } from './lines.ts';
import { decodeText } from './text.ts';

/** How to speak of a document when it is broken. */
export interface JsonSource {
  name: string;
  remedy: string;
}

function parseLenient(text: string, { name, remedy }: JsonSource): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    if (error instanceof RangeError) throw new WellkeptError(`${name} is nested too deeply.`, remedy);
    throw error;
  }
  const [first] = errors;
  if (!first) return value;
  const fault = printParseErrorCode(first.error).replace(/(?<=.)[A-Z]/g, ' $&');
  const line = new Lines(text).lineAt(first.offset);
  throw new WellkeptError(`${name} is not valid JSON: ${fault.toLowerCase()} on line ${line}.`, remedy);
}

/** Reads JSON as editors save it: BOM, UTF-16, comments and trailing commas. An empty file is undefined. */
export function parseJson(bytes: Buffer, source: JsonSource): unknown {
  const decoded = decodeText(bytes);
  if (!decoded) throw new WellkeptError(`${source.name} is not UTF-8 or UTF-16 text.`, 'Save it as UTF-8.');
  try {
    return JSON.parse(decoded.text);
  } catch {
    return parseLenient(decoded.text, source);
  }
}

export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const key = v.getDotPath(issue);
  if (issue.type === 'strict_object' && issue.expected === 'never') return `"${key}" is not a known key`;
  if (key && issue.received === 'undefined') return `"${key}" is missing`;
  const problem = issue.message.replace(/^Invalid \w+: Expected/, 'expected').slice(0, 200);
  return key ? `"${key}": ${problem}` : problem;
}

export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  { name, remedy }: JsonSource,
): v.InferOutput<Schema> {
  // Valibot takes a list for an object.
  if (Array.isArray(value) && schema.type.endsWith('object')) {
    throw new WellkeptError(`${name} is a list, and an object was expected.`, remedy);
  }
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw new WellkeptError(`${name} is not valid: ${describeIssue(result.issues[0])}.`, remedy);
}
