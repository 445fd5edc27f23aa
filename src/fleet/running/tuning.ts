/**
 * The tuned numbers of a running fleet, each with its reason. None can make a tick illegal. They were
 * chosen on random-32-32-20, room-64-64-8, sortation_small, den312d, warehouse-20-40-10-2-2 and
 * a corner of the League's large warehouse.
 */

/** The states that the window may search in a tick: `each` mover's share. A small fleet has the `least`, up to a `cap` a mover. */
export const EFFORTS = {
  nimble: {
    fast: { each: 4, least: 600, cap: 8 },
    best: { each: 30, least: 0, cap: 30 },
  },
  // Where a mover must turn, leave a gap or go slowly, it needs longer to get out of the way, so more chains of evictions fail.
  slow: {
    fast: { each: 20, least: 10_000, cap: 100 },
    best: { each: 75, least: 80_000, cap: 800 },
  },
};

/** The other parts' work a tick. */
export const SHARES = {
  /** Routes get as much as the window, and this besides, so that new goals seldom wait. */
  routing: 40_000,
  routingEach: 40,
  /** A new fleet's movers all need routes at once. */
  firstRouting: 1 << 22,
  /** Of the window's work: laying old courses again, and looking for better jobs. */
  renewal: 0.3,
  matching: 0.125,
  /** Looking for better jobs may take this much more unpaid, or a small fleet would seldom look. */
  overdraft: 256,
  /** Movers without a job may take this much more, so that a large pool is soon dealt out. */
  dealing: 60_000,
};

export const WINDOW = {
  /** Its length, in usual steps. More than ten gained nothing, as new goals overtake the plans. */
  fewestSteps: 2,
  /** Turning movers need up to this many more to back out of an aisle, but a full map has no work for that. */
  forTurning: 3,
  /** And this many more if none may follow another, as a push then moves on by one mover a step. */
  forGap: 3,
  firstSteps: 4,
  mostSteps: 10,
  mostTicks: 32,
  /** It grows when each mover's first attempt takes less than this share of the work, and shrinks above the next. */
  slack: 0.3,
  strained: 1,
  /** For growing, each tick of each plan counts as this many states too, as all are carried over. */
  carrying: 0.5,
  /** A tick of waiting costs this share of a step's mean toll too, or backing off would never pay. */
  surcharge: 0.3,
  /** A move after its last errand costs a mover this much, in 64ths of a tick. One with no aim pays a tick. */
  afterArrival: 6,
  /** Plans within this many 64ths of a tick are taken in random order. One less than a power of two. */
  jitter: 7,
};

/**
 * Lanes and rights of way cost detours, which a long window can spare by settling each meeting itself.
 * They have their full force while it sees at most `steps`, or while 1 in `jam` movers is stuck.
 */
export const PRESSURE = { steps: 4.5, jam: 4 };

/**
 * The shares of the floor that are empty. With less than `ample` there is ever less room to go round
 * a jam or back out of one, and with `none` trying costs up to a third of the goals.
 */
export const ROOM = { ample: 0.6, none: 0.3 };

export const CHAINS = {
  /** The ticks that an eviction is thought to cost its victim: in a first attempt, and at most in the others. */
  firstPenalty: 1,
  penalty: 2,
  /** The ticks more for each further mover between the victim and room, which steers a chain to an empty cell or into a ring. */
  perMover: 3,
  /** The plans that one mover may try, and the searches of a whole attempt. A jam needs long chains. */
  tries: 12,
  firstSearches: 300,
  searches: 50,
  /** One that is boxed in would use up every tick's work, so it evicts nobody for up to this many ticks. */
  rest: 5,
  /** An attempt may make things worse by up to this many of its mover's ticks, at the start of the work. */
  heat: 0.8,
  /** Each hindered mover has an attempt for this many states of its share, so a fleet in the open stops early. */
  statesAnAttempt: 4,
  /** With less than this share hindered they have fewer still, as most of their waits cannot be helped. */
  crowded: 0.5,
};

export const WEIGHTS = {
  /** A weight falls with the distance to go, plus `near`, to this power: with nobody stuck, more with all, and at most. */
  power: 0.75,
  jamPower: 3.5,
  mostPower: 2.5,
  near: 10,
  /** It is doubled after this many steps' time of being stuck, and goes on up to `mostAging` times more. */
  aging: 150,
  mostAging: 1000,
  /** In a jam all are late, and aging would level the weights, so it is up to this many times slower. */
  jamAging: 8,
  /** With more than this share stuck, it matters how deep in a crowd a mover and its goal are, plus `depth`. */
  leastJam: 0.05,
  depth: 3,
  /** A tick of being overdue counts as this much of a tick of being stuck. */
  overdue: 0.25,
  /** One on its way home counts for less, and one that has no aim or queues for that share of the least. */
  resting: 0.25,
  idle: 0.25,
  /** One on a cell that is about to shut counts for this many on their last step. */
  exposed: 16,
  /** And the head of a queue for this many, or those at the two ends of a lift would wait for each other. */
  first: 4,
};

export const LANES = {
  /** A step's toll, in steps, for each mover that is coming the other way on it, and for each on its cell. */
  oncoming: 12,
  crowd: 0.6,
  /** The same for each that enters its cell another way, and a turn's for each on its cell. These keep lanes straight. */
  cross: 1.5,
  turn: 2,
  /** Oncoming traffic is averaged over about this many cells of a straight way. */
  run: 60,
  /** The toll, in steps, of a cell on which a mover always stands, and the steps' time for which that is remembered. */
  waiting: 5,
  waitMemory: 50,
  /** In steps counted for each cell of the map: how long the counts last, and how often tolls are worked out. */
  memory: 100,
  batch: 0.5,
  /** A mover that has been held this long is routed round, and no rescue moves it. */
  heldTicks: 4,
};

export const COURSES = {
  /** Fields cover the whole map if it has few states and they all fit in 128 MB, or if the movers are very few. */
  fewStates: 2 ** 15,
  allStates: 2 ** 25,
  statesOfFew: 2 ** 18,
  /** A whole field reaches this many steps behind its mover, for when it is pushed back. */
  behind: 5,
  /** A strip's length beyond the window, and its reach to either side. */
  length: 32,
  radius: 2,
  /** It widens by this much for each step of mean toll. */
  widening: 8,
  mostRadius: 6,
  /** While more than `queue` movers wait for routes, each may be up to `hurry` times too long. */
  queue: 32,
  hurry: 1.2,
  /** The share of the mean toll that a search for a route expects on each step to come. */
  greed: 0.5,
  /** The cells of the search on which a mover sets off while it waits. */
  glance: 64,
  /** A mover is overdue after this many times its trip, and `grace` steps. */
  lateness: 4,
  grace: 32,
};

export const QUEUES = {
  /** So many go up to a station in the open, lest it stand idle while the first is on its way. */
  called: 2,
  /** The others keep a step further off for each before them, up to this times the root of their number. */
  spread: 3,
  /** The steps from its place within which a mover is in the queue, and within which it is always in time. */
  sight: 12,
  near: 2,
  /** One that will be late counts as this share of a mover. */
  late: 0.34,
  /** One that was called and has not come moves back after this many turns' time, by as much. */
  patience: 4,
  /** A longer dead end is queued in. */
  deepest: 32,
  /** The wait for a link is charged this many times, as whoever joins also delays those who come later. */
  toll: 2,
};

export const BACKOFF = {
  /** The steps' time for which a mover must have stood. Half of it costs a full map a twentieth of its goals. */
  after: 6,
  /** With fewer stuck than this, a rescue is quicker. */
  fewest: 6,
  /** For the mover that is least late: the chance a tick, and the most steps' time. The latest has the `least` share of both. */
  chance: 0.3,
  time: 60,
  least: 0.1,
  /** The most steps that it goes back. */
  steps: 8,
};

export const JOBS = {
  /** The share of a job's length that counts in its price. Short ones first keeps movers near the work. */
  length: 0.3,
  /** A job's price has fallen by a step after this many steps' time, and by four after twice that. */
  aging: 120,
  /** The steps that a change of job must save, or movers would dither. */
  margin: 1,
  /** The steps' time for which a job's mover may be held up before a free one takes over. */
  patience: 64,
  /** Beyond the cells of this many states, distances are taken as on an empty grid. */
  reach: 4096,
  /** Of the jobs that start on one cell, or out of reach, a mover looks at the oldest. */
  onCell: 16,
  afar: 512,
  /** When jobs are scarce, each is offered to this many movers. */
  offers: 3,
};

export const RESCUE = {
  /** The steps' time for which a mover must be stuck. */
  patience: 12,
  /** Times the square of the busy movers round it, over this: a rescue holds up a crowd that the window would free. */
  crowd: 6,
  /** At a door, where waiting is usual and a rescue could keep others on it, so many times longer. */
  atDoor: 16,
  /** One that comes back to the same stop this often is trading places with another. */
  returns: 3,
  /** The cells in which pebbles are shoved, and in which whole boards are searched. */
  yard: 400,
  smallYard: 24,
  refuges: 60,
  shoves: 20_000,
  /** The boards of a first search. Each failure doubles them, and the wait for the next. */
  boards: 200,
  /** A rescue takes its mover at least this many steps on, and then to a fork or out of any corridor. */
  gain: 6,
  longestWaitAtDoor: 64,
};
