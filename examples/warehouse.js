/**
 * Turning robots fetch parcels from two floors, by a lift, and queue at two packing stations.
 * One breaks down on the way.
 *
 *   node examples/warehouse.js
 */
import { createFleet } from 'gridmoves';

// The upper floor is drawn to the right of the ground floor.
const walls = [
  '.................#...........',
  '.......####.###..#..###.###..',
  '.................#...........',
  '.......####.###..#..###.###..',
  '.................#...........',
  '.......####.###..#..###.###..',
  '.................#...........',
];
const lift = [
  { from: { x: 16, y: 0 }, to: { x: 18, y: 0 }, cost: 4 },
  { from: { x: 18, y: 6 }, to: { x: 16, y: 6 }, cost: 4 },
];
const stations = [
  { x: 0, y: 1 },
  { x: 0, y: 5 },
];
const shelves = [1, 3, 5].flatMap((y) => [7, 9, 13, 21, 25].map((x) => ({ x, y })));
const parking = [0, 6].flatMap((y) => [2, 3, 4, 5, 6, 7].map((x) => ({ x, y })));

const fleet = createFleet({
  grid: { walls, links: lift },
  turnTicks: 1,
  movers: parking.map((start) => ({ start, home: start })),
});

let [orders, delivered] = [0, 0];
while (fleet.tick < 900) {
  while (fleet.jobs.length < 16) {
    fleet.addJob([
      { goal: shelves[(7 * orders++) % shelves.length], within: 1, dwell: 2 },
      { goal: stations[orders % 2], dwell: 8 },
    ]);
  }
  // Robot 3 stands wherever it is for 300 ticks. The rest find their way round it.
  const held = fleet.tick >= 300 && fleet.tick < 600 ? [3] : [];
  delivered += fleet.step({ held }).finished.length;
  if (fleet.tick % 300 === 0) {
    const stuck = fleet.ids.filter((robot) => fleet.stuckFor(robot) >= 100);
    console.log(`Tick ${fleet.tick}: ${delivered} delivered; stuck: ${stuck.join(', ') || 'none'}`);
  }
}
