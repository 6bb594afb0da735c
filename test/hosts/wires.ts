/** A call that the scripted model makes. With none, it says that it is done. */
export type Call = [tool: string, input: object | string];

/** One model API, as far as an agent host uses it. */
export interface Wire {
  path: RegExp;
  /** The names of the tools on offer. A request with none is the host's own errand, such as naming the session. */
  tools(body): string[];
  messages(body): unknown[];
  lastResult(body): unknown;
  /** The server-sent events of one reply. */
  reply(id: string, call?: Call): object[];
}

const DONE = 'Done.';

export const anthropic: Wire = {
  path: /^\/v1\/messages(\?|$)/,
  tools: ({ tools = [] }) => tools.map(({ name }) => name),
  messages: ({ messages }) => messages,
  lastResult: ({ messages }) =>
    messages.flatMap(({ content }) => content).findLast(({ type }) => type === 'tool_result')?.content,
  reply(id, call) {
    const [content_block, delta] = call
      ? [
          { type: 'tool_use', id: `toolu_${id}`, name: call[0], input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(call[1]) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text: DONE },
        ];
    const usage = { input_tokens: 1, output_tokens: 1 };
    return [
      {
        type: 'message_start',
        message: {
          id: `msg_${id}`,
          type: 'message',
          role: 'assistant',
          model: 'scripted',
          content: [],
          usage,
        },
      },
      { type: 'content_block_start', index: 0, content_block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

export const chatCompletions: Wire = {
  path: /\/chat\/completions$/,
  tools: ({ tools = [] }) => tools.map((tool) => tool.function?.name),
  messages: ({ messages }) => messages,
  lastResult: ({ messages }) => messages.findLast(({ role }) => role === 'tool')?.content,
  reply(id, call) {
    const request = call && {
      index: 0,
      id: `call_${id}`,
      type: 'function',
      function: { name: call[0], arguments: JSON.stringify(call[1]) },
    };
    const chunk = (delta, finish_reason) => ({
      id,
      object: 'chat.completion.chunk',
      created: 1,
      model: 'scripted',
      choices: [{ index: 0, delta, finish_reason }],
    });
    return [
      chunk({ role: 'assistant', ...(request ? { tool_calls: [request] } : { content: DONE }) }, null),
      {
        ...chunk({}, call ? 'tool_calls' : 'stop'),
        usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
      },
    ];
  },
};

export const responses: Wire = {
  path: /\/responses$/,
  tools: ({ tools = [] }) =>
    tools.flatMap(({ name, type, tools }) => tools?.map((tool) => `${name}.${tool.name}`) ?? name ?? type),
  messages: ({ input }) => input,
  lastResult: ({ input }) => input.findLast(({ type }) => type?.endsWith('call_output'))?.output,
  reply(id, call) {
    const [name, namespace] = call?.[0].split('.').toReversed() ?? [];
    const item = call
      ? { type: 'function_call', call_id: `call_${id}`, namespace, name, arguments: JSON.stringify(call[1]) }
      : {
          type: 'message',
          id: `msg_${id}`,
          role: 'assistant',
          content: [{ type: 'output_text', text: DONE }],
        };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      {
        type: 'response.completed',
        response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } },
      },
    ];
  },
};

export const gemini: Wire = {
  path: /:streamGenerateContent/,
  tools: ({ tools = [] }) =>
    tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations.map(({ name }) => name)),
  messages: ({ systemInstruction, contents }) => [systemInstruction, ...contents],
  lastResult: ({ contents }) =>
    contents.flatMap(({ parts }) => parts).findLast((part) => part.functionResponse)?.functionResponse
      .response,
  reply: (_, call) => [
    {
      candidates: [
        {
          content: {
            role: 'model',
            parts: [call ? { functionCall: { name: call[0], args: call[1] } } : { text: DONE }],
          },
          finishReason: 'STOP',
        },
      ],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    },
  ],
};
