/** Thrown from the depths of a search that has no time or no memory left. It proves nothing. */
export class OverBudget extends Error {}
