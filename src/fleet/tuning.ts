/**
 * The tuned numbers of `planFleet`, each with its reason. None of them can make a plan illegal or a
 * bound false. They were chosen on generated fleets and on 18 of the 33 public maps: brc202d,
 * den312d, den520d, empty-8-8, -16-16 and -32-32, lt_gallowstemplar_n, all five mazes, ost003d,
 * random-32-32-20, room-64-64-8, and the warehouses but for warehouse-10-20-10-2-2.
 */

/**
 * What each piece of work counts as, in states of about a tenth of a microsecond, as profiled. The
 * methods share the work by these and never by the clock, so a seed gives one plan on any machine.
 */
export const WORK = {
  /** To turn a time limit into the work that it is likely to hold. */
  statesAMillisecond: 7_000,
  floodedSpot: 0.06,
  pricedSpot: 0.3,
  routedCell: 0.7,
  windowSpot: 0.08,
  bandCell: 0.2,
  tick: 15,
  restingMover: 0.1,
  weighingMover: 1.5,
  guidedMover: 0.8,
  guidedState: 0.8,
  negotiatedState: 0.1,
  /** The factor on these when every move needs a look at the time rules. */
  timed: 2,
  trailLook: 0.06,
  /** For each mover of a group that is planned again, and each cell of its old tail. */
  member: 20,
  reservedCell: 2,
};

/** The limits that hold when none is given. */
export const DEFAULTS = {
  /** About ten seconds. This much may go into any fleet. */
  states: 60_000_000,
  /** A first plan may take this much more for each mover and each cell of the width and height. */
  statesAMoverAndCell: 10,
  /** Bettering a plan ends at about a second for 100 movers, or fewer. */
  statesAMover: 60_000,
  leastStates: 6_000_000,
};

export const SURVEY = {
  /** Searches among time rules share this many states, and each may always take a few. */
  sharedStates: 3_000_000,
  ownStates: 20_000,
  /** For more movers those searches would take longer than the first plan. */
  mostMovers: 4_000,
};

export const GUIDES = {
  /** The room for one table a mover. 1,000 movers on the largest public map take 193 MB. */
  mostBytes: 2 ** 28,
  /** On a larger grid one pass over all cells takes too long to go without a pause. */
  mostCells: 2 ** 21,
  /** With more free cells than this, routes give a first plan sooner than tables do. */
  vastFloor: 2 ** 17,
  /** A table reaches this many steps behind its mover, which leaves it room to give way. */
  margin: 4,
};

export const TRAFFIC = {
  /** Added to a route's length to tell how often it is taken, lest short ones count for too much. */
  spread: 16,
  /**
   * The steps that it costs to cross a goal, for each tick by which that puts off its owner's last
   * arrival. Below 1, since both times are guesses. It took a fifth off in narrow warehouses.
   */
  lateness: 0.25,
  mostLateness: 100,
};

export const ROUTES = {
  /** The estimate counts for 1 + 1 / haste: enough to go on past a wall, not to wander. */
  haste: 8,
  /** A search that takes more cells than this for each step was misled by walls. */
  cellsAStep: 8,
  /** A landmark is made when such searches have wasted about the work of one: this share of the grid. */
  wasteForLandmark: 0.25,
  /** Together they take at most 256 MB. */
  mostLandmarks: 16,
  mostCellsForLandmarks: 2 ** 22,
  /** Making the routes shortest and the bound exact takes at most this work, and this share of a limit. */
  statesForBounds: 10_000_000,
  shareForBounds: 0.15,
  /** How many even shares of that one mover may have. Most need next to none. */
  unevenness: 16,
  /** The floor holds the cells this near a route: room to step aside, and to find a junction. */
  berth: 8,
  /** Up to so many movers a free cell, windows lead round those that have arrived. Denser, they form walls. */
  densestForCourtesy: 0.15,
  /** That ends after this many times the longest route, by when all who are not stuck have arrived. */
  courtesy: 1.05,
  /** A longer window is flooded less often, but its area grows faster than its length. */
  stepsAWindow: 16,
  padding: 2,
  /** At most twice the padding, so that the way to the old waypoint lies in the new window. */
  nearWaypoint: 4,
};

export const LACAM = {
  /** Once in so many returns to a known configuration it goes back to the start, out of any blind alley. */
  returnsARestart: 1_000,
  /** When time rules corner a mover, one failure in so many goes back by up to so many ticks. */
  failuresARetreat: 4,
  longestRetreat: 8,
};

export const PRIORITIES = {
  /** With more movers under way than this, what they read no longer fits in the cache. */
  mostByAge: 4_000,
  /** So many still go first, wherever they are, which is what breaks up a jam. */
  leaders: 500,
};

/** Local guidance. Costs are in quarters of a tick. */
export const LOOKAHEAD = {
  /** Just under a step aside and back. Above that, crowds dither; far below, they ignore each other. */
  collision: 7,
  /** To drive a mover off its goal costs a quarter for each tick that it has been there, up to this. */
  mostToll: 24,
  /** A mover that has come no nearer for so many ticks pays no tolls, or it might wait for ever. */
  ticksOfCourtesy: 6,
  /** A collision within so many ticks is looked into at once, and a later one when its turn comes. */
  urgentTicks: 4,
};

export const NEGOTIATION = {
  /** Spots times ticks. One search then takes a few milliseconds. */
  mostStates: 2 ** 18,
  /** There is a price for each pair. */
  mostMovers: 1_000,
  /** It begins with half as many ticks again as the longest trip and these, and grows after each failure. */
  spareTicks: 8,
  growth: 1.5,
  mostGrowth: 8,
  /** In ticks of delay. A collision is cheap at first, so that the movers can still get past each other. */
  firstPrice: 16,
  rise: 8,
  /** Keeps a path's cost well within 30 bits. */
  mostPrice: 4_096,
  /** In each round one in so many of the movers that collide with nobody is planned again too. */
  bystanders: 4,
  /** The rounds with no fewer collisions after which more ticks are tried. */
  patience: 40,
};

export const ATTEMPTS = {
  /** With more movers than this, two of their routes are likely to collide on any map. */
  mostUnhindered: 100,
  /** Ticks without progress before an attempt is dropped, beyond the map's width and height. */
  leastPatience: 50,
  /** An attempt that begins late leaves a mover this long to get off a start that will shut. */
  ticksToGetClear: 8,
  /** In steps: more than nearly any way round, and small enough to add up in sixteen bits. */
  shutCellToll: 500,
  /** With each round of planning in turn, a trip's length may count for up to this much more. */
  disorder: 0.5,
  /** A long attempt first offers its ticks so far after this many times the work of a plain plan. */
  installment: 8,
  /** A fifth of a second. Nobody waits for less. */
  leastInstallment: 2_000_000,
};

const GLANCE = { window: 10, period: 3, states: 40 };
const LOOK = { window: 14, period: 3, states: 80 };
const GAZE = { window: 22, period: 2, states: 200 };
const LANES = { oncoming: 4, crossing: 1, refresh: 2 };
const FRESH_LANES = { oncoming: 8, crossing: 1, refresh: 8 };

/** Ways to make a plan tick by tick. No one of them is best on every map, and chance alone moves a crowd's by 5%. */
export const STYLES = {
  /** Three or four times the work of a plain plan, for most of what looking ahead can gain. */
  quick: { guidance: GLANCE },
  quickInAJam: { traffic: FRESH_LANES },
  /** For a crowd that turns or is slow: a third to a half off a stretched plan, for a fifth of a second. */
  paced: { isPaced: true, avoidsShutCells: true, traffic: { ...FRESH_LANES, refresh: 2 } },
  careful: [
    { guidance: LOOK, traffic: LANES },
    { guidance: GAZE, traffic: FRESH_LANES },
  ],
  /** After those, any of each. */
  guidances: [GLANCE, LOOK, GAZE],
  traffics: [LANES, FRESH_LANES, { oncoming: 2, crossing: 1, refresh: 8 }],
  /** While there is no plan at all. A short look is enough to get out of the way of a time rule. */
  restarts: [4, 8].map((window) => ({ window, period: 1, states: 200 })),
  /** Shortest ways, but for tolls. */
  noTraffic: { oncoming: 0, crossing: 0, refresh: 0 },
};

export const FRESH_PLANS = {
  /**
   * Planning in turn, in haste, comes first unless the first plan's movers queue for more ticks than
   * this. Each search would then flood all that lies before the queue.
   */
  mostQueueing: 32,
  /** This haste halves the work on an open map, and costs under 1%. */
  haste: 1 / 16,
  /** The states that it is meant to take for each step of the plan, and at least. */
  statesAStepInHaste: 12,
  leastStatesInHaste: 2_500_000,
  /** In a jam it may save a quarter or fail, so the most that it can take must be within this share of all work. */
  mostStake: 0.35,
  /** Up to this factor of the bound, later tries do better to keep the longest trips first. */
  unchained: 1.3,
  /** Within this factor of the bound, a map is roomy enough to plan the movers in turn. */
  roomy: 1.06,
  /** So is one with at most this many movers a free cell, whatever its first plan costs. */
  sparse: 0.008,
  /** The states for each step that planning in turn is then meant to take. It needs 10 to 40. */
  statesAStepInTurn: 40,
  /** Beyond this factor the movers are queueing, and other routes gain more than looking ahead. */
  jammed: 2.5,
  /** Beyond this one, two seeds' plans differ by half. So many plain tries then precede each careful one. */
  gridlocked: 6,
  triesInGridlock: 8,
  /** They set out from the plan in hand, within this share of its ticks. Later there is little to gain. */
  latestResumption: 0.4,
  /** Within this factor, mending the plan gains more than any fresh one. */
  close: 1.02,
  /** A fresh plan counts as a gain if it beats the earlier fresh ones by this factor. */
  gain: 0.99,
  /** One that is behind is mended in spells, for as long as so many more like the last would catch up. */
  statesAStepASpell: 10,
  spells: 8,
  /** They come first while they gain, and after a miss until they have had this share of all work. */
  mostShare: 0.35,
  /** One more of them may fail to gain for each so many states of all work. */
  statesAMiss: 40_000_000,
  mostMisses: 8,
  /** What each tick of looking ahead adds to the work of a plain plan, on a map that is not jammed. */
  plainPlansATickAhead: 0.4,
  /** An attempt is begun only if it is expected to take less than this share of the work that is left. */
  fit: 0.7,
};

/** Each method's share of the work, against 1 for mending the plan. */
export const SHARES = {
  eagerFreshPlans: 8,
  laterFreshPlans: 0.05,
  proofInReach: 2,
  proofOutOfReach: 0.05,
  /** A proof is rarely in reach when the best plan is further than this above the bound. */
  provableGap: 150,
  /** So few movers are best left to the exact methods. */
  fewMovers: 10,
  /** While a proof is in reach, mending loses half its share after so many states with no gain. */
  patience: 500_000,
  leastForMending: 0.1,
  /** Before there is a plan, against 1 for each other method. */
  restarts: 2,
  negotiations: 3,
  proofOfFew: 10,
  /** The first attempt runs alone for this many times the longest trip, and so many ticks more. */
  headStartTrips: 6,
  headStartTicks: 200,
  /** On a vast grid a proof is tried only if a time limit leaves room for some twenty tables. */
  statesAStateToProve: 2.5,
  /** The states of one turn. Many a small fleet is proved in a few thousand, so a turn must be less. */
  turn: 500,
};

export const IN_TURN = {
  /** It gives up after so many evictions for each mover that has a path, and for so many more. */
  evictionsAMover: 3,
  spareMovers: 10,
  /** The haste once it is behind by all the work that it was to take, and how far behind it gives up. */
  haste: 0.25,
  mostBehind: 3,
};

/** In ticks, for crossing another's goal. */
export const TOLLS = {
  /** For each tick by which that puts off the owner. Below 1, since later movers cross there too. */
  lateness: 0.3,
  /** More if it has parked: it must step aside and back, and be planned again. */
  eviction: 4,
  /** With more, a search looks all over the map before it pays. */
  most: 30,
};

export const REPAIR = {
  groupSizes: [1, 2, 4, 8, 16],
  /** About how many steps before its leader's arrival a group is planned again from. */
  reaches: [8, 24, 72, Infinity],
  /** In a crowd a hasty search gains two or three times as fast. Near the bound an exact one does. */
  hastes: [0, 0.5],
  /** A choice is judged by about its last 500 draws, and one draw in so many is left to chance. */
  fade: 0.998,
  drawsAChance: 32,
  /**
   * After so many tries for each mover with no gain, one try in four may lose up to 3. The plan may
   * then fall behind the best by 4, and a fiftieth of that one's gap. Small crowds gain 1% by it.
   */
  triesTillStuck: 2,
  triesALoss: 4,
  mostLoss: 3,
  mostBehind: 4,
  shareOfGapBehind: 0.02,
  /** What it is worth to get one of the last movers in sooner, when the ticks are minimised. */
  lastMoverGain: 8,
  /** States between two offers of the plan, for each mover. An offer takes an eighth of one. */
  statesAnOffer: 4,
  /** A table of steps is widened to this far behind the start, beyond which few better paths go. */
  margin: 16,
  /** On a vast map a path is mended within so many steps of where it ran. */
  band: 4,
};

/** The exact methods: what they look at, and for how long. */
export const PROOFS = {
  /** A millisecond between two pauses. */
  statesATurn: 10_000,
  /** The states for a side question: whether a deadlock needs the rules that repeat, or some mover. */
  glance: 200_000,
  /** Up to this many, a region's movers are studied at once, with no look for pockets first. */
  manyMovers: 12,
  /** In cells. In a larger one movers can nearly always pass. */
  largestPocket: 100,
  /** How often two groups may try to pass at no cost. Those that keep meeting are better merged. */
  triesToPass: 2,
  /** A way past that takes more splits is found as soon by solving the two as one. */
  splitsToPass: 16,
  /** A pair's weight need only be a bound, and every node of the search asks for some. */
  splitsAPair: 16,
  /** Of one pair's collisions, for a split that raises the cost. Each try takes two floods. */
  collisionsTried: 3,
  /** A cover is exact for so many movers, if so many values settle it. Its work is exponential. */
  largestCover: 12,
  coverBranches: 200,
  /** A collision within a group must be split on, so it outweighs this many with movers outside. */
  memberPenalty: 16,
  /** Beyond one for each arrival: the nodes tried with no gain in depth before a collision is taken. */
  pathPatience: 1000,
  /** Beyond one for each arrival. A diagram with more has so much slack that it forces nothing. */
  spareDiagramNodes: 5000,
};

/** The search over whole boards. */
export const BOARDS = {
  /** So few boards can all be visited. */
  few: 5e6,
  /** So few movers may be hemmed in, or stuck in a corridor, on a map of any size. */
  fewMovers: 4,
  /** Its work, against 1 for the search over conflicts, where boards are few and where they are many. */
  tightShare: 3,
  roomyShare: 0.3,
  /** In ticks. A shorter wait among rules that repeat is as quickly searched tick by tick. */
  longWait: 200,
  /** The ticks at each end of a long wait in which movers may get into place. It doubles as needed. */
  leastMargin: 8,
};

/** Together these keep the exact methods to about 300 MB. */
export const PROOF_MEMORY = {
  /** Of a fleet that needs more tables or steps, a part is studied. Its bound holds for the whole. */
  tableBytes: 64e6,
  steps: 500_000,
  /** Colliding pairs that are held at once. */
  pairs: 200_000,
  /** A search that needs more gives up, and leaves its bound. */
  conflictBytes: 140e6,
  boardBytes: 130e6,
  /** Beyond this the diagrams are dropped, and built again on demand. */
  diagramBytes: 48e6,
};

export const STRETCH = {
  /** A hop that has been put off so often is taken never to fit between the rules that repeat. */
  mostDelays: 64,
};

export const PACED = {
  /** A mover keeps off a cell that shuts within so many turns and steps. With fewer it gets caught in doors. */
  hopsOfLead: 2,
};

/** The room for whole tables, one a mover. Only those that are asked for take any. */
export const TABLES = {
  mostBytes: 2 ** 28,
  /** Enough for 1,000 turning movers on 256×256 cells, whose plan is then a tenth cheaper. */
  mostBytesTurning: 2 ** 29,
};
