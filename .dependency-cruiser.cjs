const PLANNERS = 'route|peaceful|formation|path|fleet';
const KINDS = '^src/model/kinds/index\\.ts$';
const ENTRY_POINTS = '^src/((formats|render|textbook|simulation|async)/)?index\\.ts$';

/** Of the project's source, files that match `from` may import only what matches `allowed`. */
const only = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: from },
  to: { path: '^src/', pathNot: allowed },
});

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    only('model-imports-nothing', '^src/model/', '^src/model/'),
    only('search-knows-no-grid', '^src/search/', '^src/(search|model)/'),
    only('space-knows-no-clock', '^src/space/', '^src/(space|search|model)/'),
    only('timed-knows-no-planner', '^src/timed/', '^src/(timed|space|search|model)/'),
    only(
      'planners-never-import-each-other',
      `^src/(${PLANNERS})/`,
      '^src/($1|model|space|timed|search)/',
    ),
    only('execute-takes-checked-plans', '^src/execute/', [
      '^src/(execute|model|search)/',
      '^src/verify/index\\.ts$',
    ]),
    only('model-only', '^src/(verify|textbook|formats|scene)/', '^src/($1|model)/'),
    only('render-draws-the-scene', '^src/render/', '^src/(render|scene|model)/'),
    only('simulation-runs-the-fleet', '^src/simulation/', [
      '^src/(simulation|model|space|search)/',
      '^src/fleet/index\\.ts$',
    ]),
    only('judge-uses-entry-points', '^src/judge/', ['^src/(judge/|search/random)', ENTRY_POINTS]),
    only('cli-uses-entry-points', '^src/cli/', [
      '^src/(cli|judge)/',
      ENTRY_POINTS,
      KINDS,
      '^src/model/(text|grid/facing)\\.ts$',
      '^src/(fleet/plan-fleet|formats/json/draft)\\.ts$',
    ]),
    only('users-use-entry-points', '^(bench|examples)/', ENTRY_POINTS),
    only('playground-uses-entry-points', '^playground/', [
      ENTRY_POINTS,
      KINDS,
      '^src/(scene|space|judge)/',
      '^src/model/(text|grid/(grid|data|directions|facing)|plan/track)\\.ts$',
      '^src/(search/random|formats/json/(write|draft))\\.ts$',
    ]),
    {
      name: 'verify-reads-tracks-itself',
      severity: 'error',
      from: { path: '^src/verify/' },
      to: { path: '^src/model/plan/track(-builder)?\\.ts$' },
    },
    {
      name: 'node-only-in-cli',
      severity: 'error',
      from: { path: '^(src|playground)/', pathNot: ['^src/cli/', 'vite\\.config'] },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'planners-depend-on-nothing',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/(cli|formats|judge)/' },
      to: { pathNot: '^src/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
