import { readFileIfPresent } from './files.ts';
import type { Job } from './jobs.ts';
import type { Settings } from './settings-schema.ts';

export const SETTINGS_FILE = '.wellkept.json';

export function runsJob({ jobs }: Settings, job: Job): boolean {
  return jobs?.includes(job) ?? true;
}

export async function loadSettings(root: string): Promise<Settings> {
  const bytes = readFileIfPresent(root, SETTINGS_FILE);
  if (!bytes) return {};
  // Most repositories have no settings, and their hooks should not pay for the validator.
  const [{ parseJson, validate }, { settingsSchema }] = await Promise.all([
    import('./json.ts'),
    import('./settings-schema.ts'),
  ]);
  const source = {
    name: SETTINGS_FILE,
    remedy: `Correct ${SETTINGS_FILE}, or delete it to use the defaults.`,
  };
  return validate(settingsSchema, parseJson(bytes, source) ?? {}, source);
}
