/** Tasks that are dealt to one mover each, in the three ways of the League of 2023. */
import type { Cell } from '../../model/grid/types.js';
import type { Deal } from '../../model/league.js';
import { type Dealer, type Desk, isCutOff, type Job } from './dealer.js';

/** So many tasks out of reach are passed over in one review; a walled-in mover would pass all. */
const MOST_SKIPS = 20;

export class Queues implements Dealer {
  /** By mover: its place in the team, the tasks that it has been given, and those still open. */
  readonly #members: Map<number, { rank: number; given: number; queue: Job[] }>;
  #dealt = 0;

  constructor(
    private readonly desk: Desk,
    private readonly tasks: readonly (readonly Cell[])[],
    private readonly deal: Exclude<Deal, 'pool'>,
    private readonly reveal: number,
  ) {
    this.#members = new Map(desk.fleet.ids.map((id, rank) => [id, { rank, given: 0, queue: [] }]));
  }

  jobOf(mover: number): Job | undefined {
    return this.#members.get(mover)?.queue[0];
  }

  close(_: Job, mover: number): void {
    this.#members.get(mover)!.queue.shift();
  }

  topUp(movers: readonly number[]): void {
    const { tasks, deal } = this;
    for (const mover of movers) {
      const member = this.#members.get(mover);
      if (!member || member.queue.length === this.reveal) continue;
      while (member.queue.length < this.reveal) {
        const line =
          deal === 'greedy' ? this.#dealt : member.given * this.#members.size + member.rank;
        if (deal !== 'roundrobin' && line >= tasks.length) break;
        const errands = tasks[line % tasks.length].map((goal) => ({ goal }));
        member.queue.push(this.desk.open(errands, mover));
        member.given++;
        this.#dealt++;
      }
      this.desk.fleet.setErrands(
        mover,
        member.queue.flatMap((job) => job.errands.slice(job.reached)),
      );
    }
  }

  review(): void {
    const { desk } = this;
    this.topUp(desk.fleet.ids);
    // On the instance's own map the League's rule holds: a task out of reach is kept for ever.
    if (!desk.isRebuilt) return;
    for (const mover of desk.fleet.ids) {
      const queue = this.#members.get(mover)?.queue ?? [];
      if (desk.reach.partOf(desk.fleet.position(mover)).length < 2) continue;
      for (
        let skips = 0;
        skips < MOST_SKIPS && queue.length > 0 && isCutOff(desk, mover);
        skips++
      ) {
        desk.drop(queue.shift()!);
        this.topUp([mover]);
      }
    }
  }
}
