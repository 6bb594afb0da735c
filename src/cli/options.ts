import { InvalidArgumentError, Option, type Command } from 'commander';

export type OutputFormat = 'text' | 'json' | 'github' | 'sarif' | 'rdjson';

export interface OutputFlags {
  json?: boolean;
  format?: OutputFormat;
}

export function formatOf(flags: OutputFlags): OutputFormat {
  return flags.json ? 'json' : (flags.format ?? 'text');
}

export function carriesFixes(format: OutputFormat): boolean {
  return format !== 'text' && format !== 'github';
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document');
}

/** For a command that always prints JSON, and takes the flag all the same. */
export function alwaysJson(): Option {
  return jsonOption().hideHelp();
}

export function formatOption(): Option {
  return new Option('--format <format>', 'how to print findings').choices([
    'text',
    'json',
    'github',
    'sarif',
    'rdjson',
  ]);
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(value);
}

export function withBatchOptions(command: Command): Command {
  return command
    .addOption(new Option('--next', 'print only the first batch with an open question').conflicts('batch'))
    .option('--batch <n>', 'print only this batch', positiveInteger);
}

export function withExamples(command: Command, examples: [command: string, purpose: string][]): Command {
  const width = Math.max(...examples.map(([line]) => line.length));
  const rows = examples.map(([line, purpose]) => `  ${line.padEnd(width)}  ${purpose}`);
  return command.addHelpText('after', `\nExamples:\n${rows.join('\n')}`);
}

export interface ModelFlags {
  model?: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  contextTokens?: number;
  maxTokens?: number;
  concurrency?: number;
  modelTimeout?: number;
}

export function withModelOptions(command: Command): Command {
  const options = [
    new Option(
      '--model <provider/name>',
      'let a model decide what the built-in judge cannot; the provider is anthropic, openai, ollama, llama.cpp or openai-compatible',
    ),
    new Option('--base-url <url>', "the server's address, if not the provider's usual one"),
    new Option('--api-key-env <variable>', 'the variable that holds the key, if not the usual one'),
    new Option('--context-tokens <n>', 'the size of a request with its reply').argParser(positiveInteger),
    new Option('--max-tokens <n>', 'the spending cap for the whole run').argParser(positiveInteger),
    new Option('--concurrency <n>', 'requests at a time').argParser(positiveInteger),
    new Option('--model-timeout <seconds>', 'the time limit for one request').argParser(positiveInteger),
  ];
  for (const option of options) command.addOption(option.helpGroup('Model options:'));
  return command;
}
