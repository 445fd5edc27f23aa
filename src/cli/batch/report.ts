/** A batch's table and plot. */
import { parse } from 'node:path';
import Papa from 'papaparse';
import { counted } from '../../model/text.js';
import { renderPlot } from '../../render/index.js';
import type { Outcome } from './runs.js';

/** Past this many lines their colours repeat too often for a legend to help. */
const MOST_NAMED_LINES = 36;

const tenths = (value: number | undefined): string | undefined => value?.toFixed(1);

const COLUMNS: Record<string, (outcome: Outcome) => unknown> = {
  scenario: ({ source }) => source.scenario,
  map: ({ source }) => source.mapName,
  movers: ({ movers }) => movers,
  seed: ({ seed }) => seed,
  status: ({ status }) => status,
  cost: ({ cost }) => cost,
  bound: ({ bound }) => bound,
  first_plan_ms: ({ history }) => tenths(history.at(0)?.milliseconds),
  time_ms: ({ milliseconds }) => tenths(milliseconds),
  message: ({ message }) => message,
};

export const CSV_HEADER = `${Object.keys(COLUMNS).join(',')}\n`;

export function csvRowOf(outcome: Outcome): string {
  const fields = Object.values(COLUMNS).map((read) => read(outcome));
  return `${Papa.unparse([fields], { escapeFormulae: true })}\n`;
}

export function nameOf({ source, movers, seed }: Outcome, hasSeeds: boolean): string {
  const size = movers === undefined ? '' : `, ${counted(movers, 'mover')}`;
  return `${parse(source.scenario).name}${size}${hasSeeds ? `, seed ${seed}` : ''}`;
}

/** The costs of different fleets are far apart, so each is then drawn as a multiple of its bound. */
export function plotOf(outcomes: readonly Outcome[], figure: string, hasSeeds: boolean): string {
  const planned = outcomes.filter(({ cost }) => cost !== undefined);
  const isOneFleet = new Set(planned.map((outcome) => nameOf(outcome, false))).size <= 1;
  const series = planned.map((outcome) => {
    const { history, milliseconds = 0, cost = 0, bound } = outcome;
    const points = [...history, { milliseconds, cost }].map((point) => ({
      x: point.milliseconds / 1000,
      y: isOneFleet ? point.cost : bound ? point.cost / bound : 1,
    }));
    const name = planned.length <= MOST_NAMED_LINES ? nameOf(outcome, hasSeeds) : undefined;
    return { name, points, steps: true };
  });
  return renderPlot({
    title: 'Cost against time',
    note: `${planned.length} of ${counted(outcomes.length, 'run')} found a plan.`,
    xLabel: 'Seconds',
    yLabel: isOneFleet ? figure : `${figure} ÷ its lower bound`,
    logX: true,
    fromZero: false,
    series,
  });
}
