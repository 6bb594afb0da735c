import type { ToolAnnotations } from '@modelcontextprotocol/server';
import * as v from 'valibot';
import type { RunContext } from '../core/context.ts';

export interface McpTool {
  name: string;
  description: string;
  annotations: ToolAnnotations;
  input: v.GenericSchema<object>;
  /** `input` has passed the schema. */
  run(context: RunContext, input: object): Promise<object>;
}

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
export const WRITES: ToolAnnotations = { readOnlyHint: false, destructiveHint: true, openWorldHint: false };

/** An argument that the tool does not know is refused, so that none is silently ignored. */
export function defineTool<Fields extends v.ObjectEntries>(
  tool: Pick<McpTool, 'name' | 'description' | 'annotations'> & {
    fields: Fields;
    run(context: RunContext, input: v.InferOutput<v.StrictObjectSchema<Fields, undefined>>): Promise<object>;
  },
): McpTool {
  const { fields, ...rest } = tool;
  return { ...rest, input: v.strictObject(fields) };
}

export function optional<Value>(
  schema: v.GenericSchema<Value>,
  description: string,
): v.OptionalSchema<v.GenericSchema<Value>, undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}
