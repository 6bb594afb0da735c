export const GENERATED_ATTRIBUTE = 'linguist-generated';
export const VENDORED_ATTRIBUTE = 'linguist-vendored';

/** Whether an attribute in `.gitattributes` is switched on, given the value that git reports for it. */
export function isOn(value: string | undefined): boolean {
  return value !== undefined && value !== 'unset' && value !== 'false';
}
