const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const formatCount = (count) => whole.format(count);
export const formatCompact = (count) => compact.format(count);
export const formatRounded = (number) => rounded.format(number);

export function formatQuantity(count, one, many = `${one}s`) {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes) {
  if (bytes < 2 ** 10) return `${formatCount(bytes)} B`;
  if (bytes < 2 ** 20) return `${formatRounded(bytes / 2 ** 10)} KiB`;
  return `${formatRounded(bytes / 2 ** 20)} MiB`;
}

export function formatDuration(ms) {
  if (ms < 1) return `${formatRounded(ms * 1000)} µs`;
  return ms < 1000 ? `${formatRounded(ms)} ms` : `${formatRounded(ms / 1000)} s`;
}
