import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import type { RunContext, RunEvent } from '../core/context.ts';
import { WellkeptError } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { shortened } from './shorten.ts';
import type { McpTool } from './tool.ts';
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

const HEARTBEAT_MS = 5000;

/** `tell` gets what the tool is doing, and gets it again every few seconds, so that a host waits for a long test. */
async function call(
  tool: McpTool,
  context: RunContext,
  input: object,
  tell: (message: string) => void,
): Promise<CallToolResult> {
  const warnings: string[] = [];
  let doing = tool.name;
  const onEvent = (event: RunEvent): void => {
    if (event.kind === 'warning') return void warnings.push(event.message);
    const message = event.kind === 'notice' ? event.message : event.label;
    if (message !== doing) tell((doing = message));
  };
  const heartbeat = setInterval(() => tell(doing), HEARTBEAT_MS);
  try {
    const report = await tool.run({ ...context, onEvent }, input);
    return resultOf({ ...shortened(report), ...(warnings.length > 0 && { warnings }) }, false);
  } catch (error) {
    if (!(error instanceof WellkeptError)) throw error;
    return resultOf({ status: 'ERROR', error: { message: error.message, remedy: error.remedy } }, true);
  } finally {
    clearInterval(heartbeat);
  }
}

function createServer(context: RunContext): McpServer {
  const server = new McpServer({ name: 'wellkept', version: VERSION }, { instructions: INSTRUCTIONS });
  for (const tool of TOOLS) {
    const { name, description, annotations } = tool;
    const inputSchema = toStandardJsonSchema(tool.input);
    server.registerTool(name, { description, annotations, inputSchema }, (input, { mcpReq }) => {
      const signal = AbortSignal.any([mcpReq.signal, ...(context.signal ? [context.signal] : [])]);
      const progressToken = mcpReq._meta?.progressToken;
      let progress = 0;
      return call(tool, { ...context, signal }, input, (message) => {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        // A client that has gone needs no progress, and the call's signal ends the work.
        mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
      });
    });
  }
  return server;
}

/** Serves the repository of `context.cwd` until standard input ends or the context's signal aborts. */
export function serve(context: RunContext): void {
  const connection = serveStdio(() => createServer(context));
  context.signal?.addEventListener('abort', () => void connection.close());
}
