import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import type { RunContext } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import type { Tool } from './tool.ts';
import { TOOLS } from './tools.ts';

const INSTRUCTIONS = `wellkept does housekeeping in this repository: rules formats CLAUDE.md and its kin, filetree keeps FILETREE.md true, and deslop removes clutter from one git diff. Start with check.
Each job has a plan tool that asks questions, and an apply tool that verifies your answers and does the writing. Where a result names a command such as \`wellkept deslop apply\`, call the tool of that name, deslop_apply.
To find a file by what it is for, use filetree_find.`;

function resultOf(document: object, isError: boolean): CallToolResult {
  return {
    content: [{ type: 'text', text: JSON.stringify(document) }],
    structuredContent: { ...document },
    isError,
  };
}

async function call(tool: Tool, context: RunContext, input: object): Promise<CallToolResult> {
  const warnings: string[] = [];
  const onEvent: RunContext['onEvent'] = (event) => event.kind === 'warning' && warnings.push(event.message);
  try {
    const report = await tool.run({ ...context, onEvent }, input);
    return resultOf({ ...report, ...(warnings.length > 0 && { warnings }) }, false);
  } catch (error) {
    if (!(error instanceof WellkeptError)) throw error;
    return resultOf({ status: 'ERROR', error: { message: error.message, remedy: error.remedy } }, true);
  }
}

function createServer(context: RunContext): McpServer {
  const server = new McpServer({ name: 'wellkept', version: VERSION }, { instructions: INSTRUCTIONS });
  for (const tool of TOOLS) {
    const { name, description, annotations } = tool;
    const inputSchema = toStandardJsonSchema(tool.input);
    server.registerTool(name, { description, annotations, inputSchema }, (input, { mcpReq }) => {
      const signal = AbortSignal.any([mcpReq.signal, ...(context.signal ? [context.signal] : [])]);
      return call(tool, { ...context, signal }, input);
    });
  }
  return server;
}

/** Serves the repository of `context.cwd` until standard input ends or the context's signal aborts. */
export function serve(context: RunContext): void {
  const connection = serveStdio(() => createServer(context));
  context.signal?.addEventListener('abort', () => void connection.close());
}
