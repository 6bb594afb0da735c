const STANDALONE =
  /(?:^|\/)_?(?:examples?|samples?|demos?|docs?|tutorials?|migrations|alembic|templates?)\/|[._]examples?\.\w+$/;

/** A Java package such as `com.example` is no folder of examples. */
const PACKAGE_FOLDERS = /\/(?:java|kotlin)\/.*/;

/** Whether the file is an example, a template or a migration: one that must make sense without the code around it. */
export function standsAlone(path: string): boolean {
  return STANDALONE.test(path.replace(PACKAGE_FOLDERS, '/').replace(/\b(?:com|org)\/example\//, ''));
}
