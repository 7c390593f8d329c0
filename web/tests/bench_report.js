// Prints the page benchmarks' results.

export function report(work, measured, baseline, unit, most) {
  const [ratio, figure] = [measured / baseline, (value) => value.toFixed(2).padStart(9)];
  const verdict = most ? `(at most ${most}: ${ratio <= most ? "met" : "MISSED"})` : "";
  console.log(`${work.padEnd(58)}${figure(measured)} /${figure(baseline)} ${unit} = ${ratio.toFixed(2)} ${verdict}`);
}

/** Returns the pair of a figure and its baseline whose ratio is the median. */
export const medianPair = (pairs) => pairs.toSorted((a, b) => a[0] / a[1] - b[0] / b[1])[pairs.length >> 1];
