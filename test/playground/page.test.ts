/** One file, so that all its parts share a browser and a server. Pick tests with `-t`. */
import { afterAll } from 'vitest';
import './page/editing.js';
import './page/playing.js';
import './page/lessons.js';
import './page/files.js';
import './page/formats.js';
import './page/keeping.js';
import './page/access.js';
import './page/released.js';
import './page/undoing.js';
import './page/fleets.js';
import './page/code.js';
import './page/unasked.js';
import './page/lasting.js';
import './page/stale.js';
import './page/running.js';
import './page/phone.js';
import { closePlayground } from './visit.js';

afterAll(closePlayground);
