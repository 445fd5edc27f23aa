export type Mode = 'plan' | 'walkthrough' | 'try';
