// SPDX-License-Identifier: GPL-3.0-or-later
// A server that does as little as it can, so that the clients' own work shows.
//
//   server.mjs stdio|http [FILE]
//
// `echo` returns its text. `large` returns the result in FILE, and prints "large USEC" with the
// monotonic time to standard error. Over HTTP it prints its port, and /events answers in streams.

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

/** @typedef {{ id?: number | string, method?: string, params?: any }} Message */

const [transport, file] = process.argv.slice(2);
const large = file ? readFileSync(file) : Buffer.from('{}');
const tools = ['echo', 'large'].map((name) => ({ name, inputSchema: { type: 'object' } }));

/** @param {Message} request */
function findResult({ method, params }) {
  if (method === 'initialize')
    return {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'benchmark', version: '1' },
    };
  if (method === 'tools/list') return { tools };
  if (method === 'tools/call') return { content: [{ type: 'text', text: params.arguments.text }] };
}

/**
 * @param {Message} request
 * @param {string} before
 * @param {string} after
 * @returns {(string | Buffer)[]} the answer, in the pieces in which it is written
 */
function answer(request, before, after) {
  const start = `${before}{"jsonrpc":"2.0","id":${JSON.stringify(request.id)},`;
  if (request.params?.name === 'large') {
    console.error(`large ${process.hrtime.bigint() / 1000n}`);
    return [`${start}"result":`, large, `}${after}`];
  }

  const result = findResult(request);
  return result
    ? [`${start}"result":${JSON.stringify(result)}}${after}`]
    : [`${start}"error":{"code":-32601,"message":"No such method"}}${after}`];
}

/**
 * @param {Message} message
 * @param {boolean} isStream
 * @param {import('node:http').ServerResponse} response
 */
function respond(message, isStream, response) {
  if (message.id === undefined) return response.writeHead(202).end();

  const pieces = isStream ? answer(message, 'data: ', '\n\n') : answer(message, '', '');
  const last = pieces.pop();
  response.setHeader('Content-Type', isStream ? 'text/event-stream' : 'application/json');
  if (isStream) response.setHeader('Transfer-Encoding', 'chunked');
  for (const piece of pieces) response.write(piece);
  response.end(last);
}

if (transport === 'stdio') {
  createInterface({ input: process.stdin }).on('line', (line) => {
    const message = JSON.parse(line);
    if (message.id !== undefined)
      for (const piece of answer(message, '', '\n')) process.stdout.write(piece);
  });
} else {
  const { createServer } = await import('node:http');
  const server = createServer((request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();

    let body = '';
    request.setEncoding('utf8').on('data', (piece) => (body += piece));
    request.on('end', () => respond(JSON.parse(body), request.url === '/events', response));
  });
  server.listen(0, '127.0.0.1', () =>
    console.log(/** @type {import('node:net').AddressInfo} */ (server.address()).port),
  );
}
