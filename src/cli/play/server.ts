import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Site } from './site.js';

const LOOPBACK = '127.0.0.1';

/**
 * A foreign site can point a name of its own at this computer, and would then count as the same
 * origin; the Host header gives it away. Any port will do, so that a forwarded one works.
 */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const GUARDS = {
  'Content-Security-Policy': "default-src 'self'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/** Serves on loopback until the process ends. Resolves to the page's address. */
export async function serve(site: Site, port: number): Promise<string> {
  const server = createServer((request, response) => answer(site, request, response));
  await once(server.listen(port, LOOPBACK), 'listening');
  const bound = server.address() as AddressInfo;
  return `http://${bound.address}:${bound.port}/`;
}

function answer(
  site: Site,
  { method, url = '', headers }: IncomingMessage,
  response: ServerResponse,
): void {
  const refuse = (status: number, reason: string): void => {
    response.writeHead(status, { ...GUARDS, 'Content-Type': 'text/plain', Allow: 'GET, HEAD' });
    response.end(`${reason}\n`);
  };
  if (!OWN_HOST.test(headers.host ?? '')) return refuse(403, 'Use the address that was printed.');
  if (method !== 'GET' && method !== 'HEAD') return refuse(405, 'Only GET and HEAD are served.');
  const resource = site.get(url.split('?', 1)[0]);
  if (!resource) return refuse(404, 'Not found.');
  response.writeHead(200, {
    ...GUARDS,
    'Content-Type': resource.type,
    'Content-Length': resource.body.length,
    // A kept worker script lets an open page go on solving after the server has stopped.
    'Cache-Control': resource.isLasting ? 'max-age=31536000, immutable' : 'no-store',
  });
  response.end(resource.body);
}
