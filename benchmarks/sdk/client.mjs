// SPDX-License-Identifier: GPL-3.0-or-later
// The official SDK's client, as a script would use it. ENTRY is a server's entry, in JSON.
//
//   client.mjs call ENTRY TOOL ARGUMENTS  prints the result
//   client.mjs echo ENTRY COUNT           does what echo-client.c does
//   client.mjs large ENTRY                prints when it had the result, and the memory that took

import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const [mode, entryText, ...rest] = process.argv.slice(2);
const entry = JSON.parse(entryText);
const client = new Client({ name: 'benchmark', version: '1' });

async function createTransport() {
  if (entry.url) return new StreamableHTTPClientTransport(new URL(entry.url));

  const { StdioClientTransport } = await import('@modelcontextprotocol/client/stdio');
  return new StdioClientTransport(entry);
}

/** @param {number} count */
async function echo(count) {
  for (let i = 0; i < count; i++) {
    const text = `Hello ${i}`;
    const [block] = (await client.callTool({ name: 'echo', arguments: { text } })).content;
    if (block.type !== 'text' || block.text !== text) throw new Error('The echo differs');
  }
}

/** @param {number} count */
async function measureEcho(count) {
  await echo(count);
  const [started, used] = [performance.now(), process.cpuUsage()];
  await echo(count);
  const { user, system } = process.cpuUsage(used);
  return { wall_usec: (performance.now() - started) * 1000, cpu_usec: user + system };
}

async function measureLarge() {
  const before = process.memoryUsage.rss();
  const [block] = (await client.callTool({ name: 'large', arguments: {} })).content;
  return {
    ended_usec: Number(process.hrtime.bigint() / 1000n),
    peak_growth: process.resourceUsage().maxRSS * 1024 - before,
    length: block.type === 'text' ? block.text.length : 0,
  };
}

function run() {
  if (mode === 'echo') return measureEcho(Number(rest[0]));
  if (mode === 'large') return measureLarge();
  return client.callTool({ name: rest[0], arguments: JSON.parse(rest[1]) });
}

await client.connect(await createTransport());
console.log(JSON.stringify(await run()));
await client.close();
