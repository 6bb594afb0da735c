import { createReadStream } from 'node:fs';
import { explainFileError, WellkeptError } from '../core/errors.ts';
import { parseJson } from '../core/json.ts';
import { LIMITS, megabytes } from '../core/limits.ts';

export async function readBounded(file: string, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-'
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > LIMITS.answerBytes) {
        throw new WellkeptError(
          `${name} is larger than ${megabytes(LIMITS.answerBytes)}.`,
          'Send the answers in batches.',
        );
      }
      chunks.push(chunk);
    }
  } catch (error) {
    throw explainFileError(error, 'read', name);
  }
  return Buffer.concat(chunks);
}

/** The JSON documents that `apply` was given: files, or standard input for none or "-". The job validates them. */
export async function readAnswerFiles(files: readonly string[]): Promise<unknown[]> {
  const remedy = 'Pass JSON in the form that `plan` describes, as a file or on standard input.';
  if (files.length === 0 && process.stdin.isTTY) throw new WellkeptError('No answers were given.', remedy);
  const documents: unknown[] = [];
  for (const file of files.length > 0 ? files : ['-']) {
    const name = file === '-' ? 'Standard input' : file;
    const document = parseJson(await readBounded(file, name), { name, remedy });
    if (document === undefined) throw new WellkeptError(`${name} is empty.`, remedy);
    documents.push(document);
  }
  return documents;
}
