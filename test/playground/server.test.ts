/** `gridmoves play` as a server. Every request goes to one that the test has started. */
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { type IncomingMessage, request, type RequestOptions } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { plainProblemOf } from '../../playground/model/problem.js';
import { readServed } from '../../playground/reading/reading.js';
import { folderWith, gridmoves, type RunOptions, startGridmoves } from '../support/cli.js';
import { eventually } from './visit.js';

const PAGE = fileURLToPath(new URL('../../dist/playground', import.meta.url));
const ANY_PORT = ['--port', '0', '--no-open'];
const USUAL_PORT = 2577;

async function play(args: readonly string[], { input = '', ...options }: RunOptions = {}) {
  const child = startGridmoves(['play', ...args], options);
  let notes = '';
  child.stderr.on('data', (chunk) => (notes += chunk));
  child.stdin.end(input);
  const address = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once('line', resolve);
    child.once('close', () => reject(new Error(`gridmoves play ended: ${notes}`)));
  });
  /** Unlike `fetch`, this sends the path as it is written. */
  const get = async (path: string, extra: RequestOptions = {}) => {
    const sent = request(address, { path, agent: false, ...extra }).end();
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const body = String(await buffer(response));
    return { status: response.statusCode, headers: response.headers, body };
  };
  return { child, address, get, notes: () => notes };
}

/** Holds a port until the test ends. One that is held already will do as well. */
async function occupy(port: number) {
  const holder = createServer();
  onTestFinished(() => void holder.close());
  await once(holder.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
  });
  return (holder.address() as AddressInfo | null)?.port ?? port;
}

describe('listening', () => {
  test('--port 0 takes a free port on loopback, and prints the address that it is bound to', async () => {
    const servers = await Promise.all([play(ANY_PORT), play(ANY_PORT)]);
    expect(servers[0].address).not.toBe(servers[1].address);
    for (const { address, get } of servers) {
      expect(address).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]\d*\/$/);
      expect((await get('/')).body).toContain('<title>gridmoves playground</title>');
    }
  });

  test('a busy port that was asked for is an error', async () => {
    const port = await occupy(0);
    const { status, stdout, stderr } = gridmoves(['play', '--port', String(port), '--no-open']);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toContain(`port ${port}: the port is in use; --port 0 picks a free one`);
  });

  test('when the usual port is busy, another is taken', async () => {
    await occupy(USUAL_PORT);
    const { address } = await play(['--no-open']);
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(Number(new URL(address).port)).not.toBe(USUAL_PORT);
  });

  test.each(['65536', '-1', '80.5', 'http'])('--port %s is refused', (port) => {
    const { status, stderr } = gridmoves(['play', `--port=${port}`, '--no-open']);
    expect(status).toBe(2);
    expect(stderr).toContain('--port');
  });

  test('Ctrl-C stops it without a complaint', async () => {
    const { child, get, notes } = await play(ANY_PORT);
    await get('/');
    child.kill('SIGINT');
    await once(child, 'close');
    expect(notes()).toMatch(/^The playground is at .* Ctrl-C to stop\.\n$/);
  });
});

describe('what is given out', () => {
  test("the page's own files, each with its type", async () => {
    const { get } = await play(ANY_PORT);
    const names = readdirSync(join(PAGE, 'assets')).map((name) => `assets/${name}`);
    for (const name of ['index.html', ...names]) {
      const { status, headers, body } = await get(`/${name}?v=1`);
      expect(status, name).toBe(200);
      expect(headers['content-type'], name).toMatch(/^(text\/(html|javascript|css)|image\/svg)/);
      // Only the worker that runs the visitor's code may evaluate text, and it has no network.
      const runsCode = name.includes('solution-worker');
      const policy = String(headers['content-security-policy']);
      expect(policy).toContain(runsCode ? "default-src 'none'" : "default-src 'self'");
      expect(policy.includes('unsafe-eval'), name).toBe(runsCode);
      expect(body === readFileSync(join(PAGE, name), 'utf8'), name).toBe(true);
    }
    expect((await get('/problem.json')).status).toBe(404);
  });

  test('the problem named, and nothing beside it or above the page', async () => {
    const cwd = folderWith({ 'room.txt': 'S.\n#G', 'diary.txt': 'private' });
    const { get } = await play([join(cwd, 'room.txt'), ...ANY_PORT], { cwd });
    const { body } = await get('/problem.json');
    expect(JSON.parse(body)).toMatchObject({
      name: 'room.txt',
      problem: { start: { x: 0, y: 0 }, grid: { walls: ['..', '#.'] } },
    });
    expect(body).not.toContain(cwd);
    for (const path of [
      '/diary.txt',
      '/room.txt',
      encodeURI(join(cwd, 'diary.txt')),
      '/assets/',
      '/../index.js',
      '/assets/../../index.js',
      '/assets/%2e%2e/%2e%2e/index.js',
      '/assets/..\\..\\index.js',
      '/%',
      '/constructor',
    ]) {
      expect(await get(path), path).toMatchObject({ status: 404, body: 'Not found.\n' });
    }
  });

  test('a League instance, with its robots and their tasks', async () => {
    const names = { mapFile: 'a.map', agentFile: 'a.agents', taskFile: 'a.tasks' };
    const cwd = folderWith({
      'a.map': 'type octile\nheight 1\nwidth 3\nmap\n...\n',
      'a.agents': '1\n0\n',
      'a.tasks': '1\n2\n',
      'league.json': JSON.stringify({ ...names, teamSize: 1 }),
    });
    const { get } = await play(['league.json', ...ANY_PORT], { cwd });
    expect(JSON.parse((await get('/problem.json')).body)).toMatchObject({
      starts: [{ x: 0, y: 0 }],
      tasks: [[{ x: 2, y: 0 }]],
    });
  });

  test('a board that was saved while it could not be solved, as it was saved', async () => {
    const links = [{ from: { x: 1, y: 0 }, to: { x: 7, y: 7 } }];
    const grid = { width: 2, height: 1, walls: ['#.'], links };
    const saved = { kind: 'route', grid, start: { x: 0, y: 0 }, goal: { x: 5, y: 0 } };
    const { address, notes } = await play(['-', ...ANY_PORT], { input: JSON.stringify(saved) });
    expect(plainProblemOf(await readServed(`${address}problem.json`))).toEqual(saved);
    await eventually(notes).toMatch(/cannot be solved as it is set.*links\[0\]/);
  });

  test('a problem from standard input', async () => {
    const { get } = await play(['-', ...ANY_PORT], { input: 'rooks = [[0,0],[0,1]]' });
    expect(JSON.parse((await get('/problem.json')).body).problem.kind).toBe('peaceful');
  });

  test('nothing under another host name, and nothing but reading', async () => {
    const { get } = await play(['S.G', ...ANY_PORT]);
    const under = async (host: string) =>
      (await get('/problem.json', { headers: { host } })).status;
    expect(await under('localhost:8080')).toBe(200);
    expect(await under('example.invalid')).toBe(403);
    expect(await under('localhost.example.invalid')).toBe(403);
    expect((await get('/problem.json', { method: 'PUT' })).status).toBe(405);
    expect(await get('/', { method: 'HEAD' })).toMatchObject({ status: 200, body: '' });
  });
});

describe('a problem that will not do', () => {
  const files = {
    'cut.json': '{"kind": "peaceful",\n"rooks": [',
    'misspelt.json': '{"kind": "peaceful", "roks": []}',
    'rooks.json': '{"kind": "peaceful", "rooks": [{"x": 0, "y": 0}]}',
    'result.json': '{"kind": "route", "status": "impossible", "reason": "boxed-in", "message": ""}',
  };

  test.each([
    [['missing.json'], /missing\.json.*no such file/],
    [['cut.json'], /cut\.json.*2/],
    [['misspelt.json'], /misspelt\.json.*did you mean "rooks"/],
    [['result.json'], /result\.json.*expected a problem/],
    [['rooks.json', '--kind', 'path'], /peaceful/],
  ])('%j is one line of error, and nothing is served', (args, message) => {
    const run = gridmoves(['play', ...args, ...ANY_PORT], { cwd: folderWith(files) });
    expect(run).toMatchObject({ status: 2, stdout: '' });
    expect(run.stderr).toMatch(message);
    expect(run.stderr.trimEnd().split('\n')).toHaveLength(1);
  });
});

describe.skipIf(process.platform === 'win32')('opening a browser', () => {
  test("the system's opener is handed the address", async () => {
    const opener = '#!/bin/sh\necho "$@" > opened.txt\n';
    const cwd = folderWith({ open: opener, 'xdg-open': opener });
    for (const name of readdirSync(cwd)) chmodSync(join(cwd, name), 0o755);
    const { address } = await play(['--port', '0'], { cwd, env: { PATH: cwd } });
    const opened = join(cwd, 'opened.txt');
    await eventually(() => existsSync(opened) && readFileSync(opened, 'utf8')).toBe(`${address}\n`);
  });

  test('without an opener it says so, and serves all the same', async () => {
    const { get, notes } = await play(['--port', '0'], { env: { PATH: folderWith() } });
    await eventually(notes).toContain('open the address yourself');
    expect((await get('/')).status).toBe(200);
  });
});
