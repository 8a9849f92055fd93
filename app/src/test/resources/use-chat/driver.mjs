// Drives the class that useChat wraps. It reads one JSON command a line, and answers each with the chat's state.
import { createInterface } from 'node:readline';

let sdk, chat, options, pending;

class State {
  status = 'ready';
  error = undefined;
  constructor(messages) { this.messages = messages; }
  pushMessage = (message) => { this.messages = [...this.messages, message]; };
  popMessage = () => { this.messages = this.messages.slice(0, -1); };
  replaceMessage = (index, message) => { this.messages = this.messages.with(index, structuredClone(message)); };
  snapshot = (value) => structuredClone(value);
}

function mount(id, messages) {
  chat = new (class extends sdk.AbstractChat {})({
    id,
    state: new State(messages),
    transport: new sdk.DefaultChatTransport(options),
    sendAutomaticallyWhen: (state) =>
      sdk.lastAssistantMessageIsCompleteWithApprovalResponses(state) ||
      (state.messages.at(-1).parts.at(-2)?.type === 'tool-ask_user' && sdk.lastAssistantMessageIsCompleteWithToolCalls(state)),
  });
}

const commands = {
  async open({ version, api, headers, body }) {
    sdk = await import(`ai${version}`);
    options = { api, headers, body };
    mount(undefined, []);
  },
  async reload({ messages }) { mount(chat.id, await sdk.validateUIMessages({ messages })); },
  send: ({ message }) => chat.sendMessage(message),
  begin({ message }) { pending = chat.sendMessage(message); },
  beginResume() { pending = chat.resumeStream(); },
  finish: () => pending,
  async drop() { await chat.stop(); await pending; },
  resume: () => chat.resumeStream(),
  regenerate: () => chat.regenerate(),
  decide: ({ id, approved }) => chat.addToolApprovalResponse({ id, approved }),
  answer: ({ toolCallId, output }) => chat.addToolOutput({ tool: 'ask_user', toolCallId, output }),
  look() {},
};

for await (const line of createInterface({ input: process.stdin })) {
  const command = JSON.parse(line);
  try {
    await commands[command.do](command);
    console.log(JSON.stringify({ id: chat.id, status: chat.status, error: chat.error?.message, messages: chat.messages }));
  } catch (failure) {
    console.log(JSON.stringify({ thrown: `${failure}` }));
  }
}
process.exit();
