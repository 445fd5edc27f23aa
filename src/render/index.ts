export type { GoalChange } from '../scene/fleet.js';
export { type HeatMapOptions, renderHeatMap } from './charts/heat-map.js';
export { type Plot, renderPlot, type Series } from './charts/plot.js';
export { renderSvg, type SvgOptions } from './svg/index.js';
export {
  type FrameOptions,
  measureText,
  renderText,
  type TextFrame,
  textFrames,
  type TextOptions,
} from './text/index.js';
export { createTimeline, type Moment, type Timeline } from './timeline.js';
