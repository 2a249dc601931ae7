// Drives cc4u acp as an IDE would, with the official SDK, and prints what it saw.
// Argument: the cc4u binary.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { Readable, Writable } from "node:stream";

import { client, methods, ndJsonStream, PROTOCOL_VERSION, type SessionUpdate } from "@agentclientprotocol/sdk";

const cc4u = spawn(process.argv[2], ["acp"], { stdio: ["pipe", "pipe", "inherit"] });
const cwd = process.cwd();
const session = methods.agent.session;
const prompts: string[] = [];
let answer = "";
let onWords = (): void => {};
let loading = false;

console.error = (...complaint: unknown[]): void => console.log("the SDK complained:", ...complaint);

function show(update: SessionUpdate): void {
  if (update.sessionUpdate === "user_message_chunk" && update.content.type === "text") {
    prompts.push(update.content.text);
  } else if (loading) {
    return;
  } else if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
    answer += update.content.text;
    onWords();
  } else if (update.sessionUpdate === "plan") {
    update.entries.forEach((entry) => console.log("plan:", entry.content, entry.status));
  } else if (update.sessionUpdate === "current_mode_update") {
    console.log("mode:", update.currentModeId);
  } else if (update.sessionUpdate === "tool_call_update") {
    for (const part of update.content ?? []) {
      if (part.type === "diff") console.log("diff:", basename(part.path), JSON.stringify(part.newText));
    }
  }
}

await client({ name: "cc4u-test" })
  .onNotification(methods.client.session.update, ({ params }) => show(params.update))
  .onRequest(methods.client.session.requestPermission, ({ params }) => {
    console.log("asked:", params.toolCall.title);
    const { optionId } = params.options.find((option) => option.kind === "allow_once")!;
    return { outcome: { outcome: "selected", optionId } };
  })
  .connectWith(ndJsonStream(Writable.toWeb(cc4u.stdin), Readable.toWeb(cc4u.stdout) as ReadableStream<Uint8Array>), async (agent) => {
    await agent.request(methods.agent.initialize, { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
    const { sessionId } = await agent.request(session.new, { cwd, mcpServers: [] });
    const say = async (text: string): Promise<string> =>
      (await agent.request(session.prompt, { sessionId, prompt: [{ type: "text", text }] })).stopReason;

    console.log(`${await say("Widen the tank")}: ${answer}`);
    await agent.request(session.setMode, { sessionId, modeId: "plan" });
    onWords = (): void => void agent.notify(session.cancel, { sessionId });
    console.log(await say("Ramble"));

    await agent.request(session.close, { sessionId });
    const { sessions } = await agent.request(session.list, { cwd });
    console.log("listed:", sessions.map((info) => info.title).join(" | "));
    loading = true;
    await agent.request(session.load, { sessionId, cwd, mcpServers: [] });
    console.log("loaded:", prompts.join(" | "));
  });

cc4u.stdin.end();
[process.exitCode] = (await once(cc4u, "exit")) as [number];
