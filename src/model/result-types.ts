import type { Cell } from './grid-types.js';

export type Kind = 'route' | 'peaceful' | 'formation' | 'path';

/** Keys that any problem or result file may carry. */
export interface FileHeader {
  $schema?: string;
  /** The file format's version; 1 when absent. */
  version?: number;
}

/** `steps` steps in one direction. The mover crosses in the last of each step's ticks. */
export interface MoveLeg {
  kind: 'move';
  dx: number;
  dy: number;
  steps: number;
  ticksPerStep?: number;
}

export interface WaitLeg {
  kind: 'wait';
  ticks: number;
}

/** Out to a neighbour and back, `times` times, two ticks each. */
export interface BounceLeg {
  kind: 'bounce';
  dx: number;
  dy: number;
  times: number;
}

export type Leg = MoveLeg | WaitLeg | BounceLeg;

/** What one mover does. Its size follows the turns, not the ticks. */
export interface Track {
  start: Cell;
  startTime: number;
  legs: Leg[];
}

/** Proved: there is no plan. */
export interface Impossible<K extends Kind = Kind> extends FileHeader {
  kind: K;
  status: 'impossible';
  reason: string;
  message: string;
}

/** A limit was reached; a plan may or may not exist. */
export interface Stopped<K extends Kind = Kind> extends FileHeader {
  kind: K;
  status: 'stopped';
  reason: string;
  message: string;
}

/** `labels[y][x]`: a tick before which the mover cannot be on that cell, clipped at the answer. */
export interface RouteCertificate {
  labels: number[][];
}

/** `potentials[y][x]`: whole numbers that differ by at most 1 between free neighbours. */
export interface FormationCertificate {
  potentials: number[][];
}

export interface SolvedRoute extends FileHeader {
  kind: 'route';
  status: 'solved';
  arrival: number;
  tracks: [Track];
  certificate?: RouteCertificate;
}

export interface SolvedPeaceful extends FileHeader {
  kind: 'peaceful';
  status: 'solved';
  moves: number;
  ticks: number;
  /** `tracks[i]` belongs to rook i. */
  tracks: Track[];
}

export interface SolvedFormation extends FileHeader {
  kind: 'formation';
  status: 'solved';
  moves: number;
  ticks: number;
  /** `tracks[i]` belongs to piece i. */
  tracks: Track[];
  certificate?: FormationCertificate;
}

export interface Path {
  cost: number;
  /** The start, each turn and the end, with a straight or 45° line between neighbours. */
  waypoints: Cell[];
}

export interface SolvedPath extends FileHeader, Path {
  kind: 'path';
  status: 'solved';
}

export interface ImpossiblePath extends Impossible<'path'> {
  /** Present when the problem asks for `closest`. */
  closest?: Path;
}

export type RouteResult = SolvedRoute | Impossible<'route'> | Stopped<'route'>;
export type PeacefulResult = SolvedPeaceful | Impossible<'peaceful'> | Stopped<'peaceful'>;
export type FormationResult = SolvedFormation | Impossible<'formation'> | Stopped<'formation'>;
export type PathResult = SolvedPath | ImpossiblePath | Stopped<'path'>;
export type Result = RouteResult | PeacefulResult | FormationResult | PathResult;

export interface Violation {
  code: string;
  message: string;
  tick?: number;
  cell?: Cell;
  piece?: number;
}

export interface Verdict {
  valid: boolean;
  optimal: 'proved' | 'refuted' | 'unchecked';
  violations: Violation[];
}
