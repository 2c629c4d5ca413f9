// One model's table of curves. A sample is known by its weights: see explore/curves.py.

import { firstReaching, interpolate, stepsTo, within } from "../shared/numbers.js";

export class Curves {
  constructor(table, range) {
    Object.assign(this, table);
    this.range = range;
    this.rank = table.gain.length;
    const columns = table.size.map((size, j) =>
      Float64Array.from(table.gain, (gain, k) => size * gain * table.basis[k][j]),
    );
    this.columns = {
      log: columns.slice(0, this.theta.length),
      score: columns.slice(this.theta.length),
    };
    this.weights = table.weights.map((row) => Float64Array.from(row));
  }

  /** The basis at any θ on the slider, for the kind "log" or "score". */
  column(kind, theta) {
    const columns = this.columns[kind];
    const entry = (k) =>
      interpolate((j) => columns[j][k], columns.length, stepsTo(theta, this.range));
    return Float64Array.from(this.gain, (_, k) => entry(k));
  }

  height({ weights }, column) {
    let total = 0;
    for (let k = 0; k < this.rank; k++) total += weights[k] * column[k];
    return total;
  }

  /** The average log-likelihood or score of each sample at θ. */
  cut(kind, samples, theta) {
    const column = this.column(kind, theta);
    const impossible = kind === "log" ? -Infinity : NaN;
    return samples.map((sample) =>
      theta < sample.floor ? impossible : this.height(sample, column),
    );
  }

  /** A sample's curve along the slider, as (θ, height) pairs. */
  trace(kind, sample) {
    const points = [];
    this.columns[kind].forEach((column, j) => {
      if (this.theta[j] > sample.floor) points.push([this.theta[j], this.height(sample, column)]);
    });
    if (!within(sample.floor, this.range)) return points;
    const edge = [sample.floor, this.cut(kind, [sample], sample.floor)[0]];
    return kind === "log" ? [[sample.floor, -Infinity], edge, ...points] : [edge, ...points];
  }

  /** The average of the rows of some observations, which are given by their quantiles. */
  average(levels) {
    const weights = new Float64Array(this.rank);
    for (const level of levels) {
      const upper = firstReaching(this.levels, level);
      const lower = this.discrete ? upper : Math.max(upper - 1, 0);
      const gap = this.levels[upper] - this.levels[lower];
      const share = gap && Math.min((level - this.levels[lower]) / gap, 1);
      const from = this.weights[lower];
      const to = this.weights[upper];
      for (let k = 0; k < this.rank; k++) weights[k] += from[k] + (to[k] - from[k]) * share;
    }
    return weights.map((total) => total / levels.length);
  }
}
