// Reading tables and writing numbers.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const within = (value, { low, high }) => value >= low && value <= high;
export const blend = (from, to, share) => from + (to - from) * share;
export const rounded = (value, decimals) => Number(value.toFixed(decimals));
export const smooth = (share) => share * share * (3 - 2 * share);
export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function sequence(length, item) {
  const items = [];
  for (let index = 0; index < length; index++) items.push(item(index));
  return items;
}

export function decimalsOf(value) {
  const [digits, power] = value.toExponential().split("e");
  return Math.max((digits.split(".")[1] ?? "").length - Number(power), 0);
}

/** How many steps a value is from the low end of a slider or a table. */
export const stepsTo = (value, { low, high, step }) => (clamp(value, low, high) - low) / step;

/** The slider's stop that is nearest to a value. */
export function snapped(value, { low, high, step }) {
  return rounded(low + step * Math.round((clamp(value, low, high) - low) / step), decimalsOf(step));
}

/**
 * The entry at a fractional position of an evenly spaced table, from a polynomial through its
 * neighbours. Entries that are not finite may lead the table, and are not blended with the rest.
 */
export function interpolate(entry, length, position, stencil = 6) {
  const nearest = Math.round(position);
  if (Math.abs(position - nearest) < 1e-9) return entry(nearest);
  const below = Math.floor(position);
  if (!Number.isFinite(entry(below))) return entry(below);
  let first = clamp(below + 1 - stencil / 2, 0, length - stencil);
  while (!Number.isFinite(entry(first))) first++;
  // The barycentric form, whose weights on an even grid are binomial coefficients that alternate.
  let total = 0;
  let weights = 0;
  for (let i = 0, binomial = 1; i < stencil; i++) {
    const weight = binomial / (position - first - i);
    total += weight * entry(first + i);
    weights += weight;
    binomial *= (i + 1 - stencil) / (i + 1);
  }
  return total / weights;
}

export const lookUp = (table, position, stencil) =>
  interpolate((i) => table[i], table.length, position, stencil);

/** As `lookUp`, through four finite entries, for loops that run a million times. */
export function cubic(table, position) {
  const i = clamp(Math.floor(position), 1, table.length - 3);
  const t = position - i;
  return (
    (t * (t - 1) * ((t + 1) * table[i + 2] - (t - 2) * table[i - 1])) / 6 +
    ((t + 1) * (t - 2) * ((t - 1) * table[i] - t * table[i + 1])) / 2
  );
}

/** Where a test, which holds at `from` and fails at `to`, stops holding. */
export function boundary(holds, from, to) {
  for (let halving = 0; halving < 44; halving++) {
    const middle = (from + to) / 2;
    if (holds(middle)) from = middle;
    else to = middle;
  }
  return (from + to) / 2;
}

/** The first index at which a rising table reaches a value, or else its last. */
export function firstReaching(table, value) {
  let low = 0;
  let high = table.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (table[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** One column of a law's outcomes, at a cumulative probability: see explore/laws.py. */
export function quantile({ levels, logits, columns, medians }, level, name = "x") {
  if (levels) return columns[name][firstReaching(levels, level)];
  return (
    medians[name] + Math.sinh(cubic(columns[name], stepsTo(Math.log(level / (1 - level)), logits)))
  );
}

/** The mean and the variance of some values. */
export function moments(values) {
  const mean = sum(values) / values.length;
  if (Math.abs(mean) === Infinity) return { mean, variance: Infinity };
  const squares = values.reduce((total, value) => total + (value - mean) ** 2, 0);
  return { mean, variance: squares / (values.length - 1) };
}

/** Fixed decimals, with a true minus sign and no negative zero. */
export function fixed(value, decimals) {
  const text = Number.isFinite(value) ? rounded(value, decimals).toFixed(decimals) : String(value);
  return text.replace("Infinity", "∞").replace("-", "−");
}

/** All of a value's own decimals. */
export const plain = (value) => fixed(value, decimalsOf(value));
export const signed = (value, decimals) =>
  (rounded(value, decimals) > 0 ? "+" : "") + fixed(value, decimals);

/** A read-out: three decimals, fewer for a large value and more for a small one. */
export function readable(value) {
  const size = Math.abs(value);
  if (size < 5e-7) return "0.000";
  return fixed(
    value,
    size >= 1000 ? 0 : size >= 100 ? 2 : clamp(2 - Math.floor(Math.log10(size) + 1e-9), 3, 6),
  );
}
