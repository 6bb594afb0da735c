import type { Edit, Span } from '../core/edits.ts';
import type { Sighting } from './facts.ts';

export function invokedFunction(span: Span, edits?: Edit[]): Sighting {
  return { span, description: 'The function is called where it is written and holds one expression.', edits };
}

export function constantReflection(span: Span, name: string, edits?: Edit[]): Sighting {
  return { span, description: `The name \`${name}\` is a constant, so plain access would do.`, edits };
}

export function loneInterface(span: Span, name: string, implementer: string): Sighting {
  return {
    span,
    description: `\`${name}\` is not public, and in this file only \`${implementer}\` implements it.`,
  };
}
