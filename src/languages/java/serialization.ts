/** The run time finds these private members by name. */
export function isSerializationHook(name: string): boolean {
  return /^(?:(?:read|write)Object\w*|readResolve|writeReplace|serial(?:VersionUID|PersistentFields))$/.test(
    name,
  );
}
