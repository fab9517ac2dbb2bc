const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const formatCount = (count: number) => whole.format(count);
export const formatCompact = (count: number) => compact.format(count);
export const formatRounded = (value: number) => rounded.format(value);

export function formatQuantity(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 2 ** 10) return `${formatCount(bytes)} B`;
  if (bytes < 2 ** 20) return `${formatRounded(bytes / 2 ** 10)} KiB`;
  return `${formatRounded(bytes / 2 ** 20)} MiB`;
}

export function formatDuration(ms: number): string {
  if (ms < 1) return `${formatRounded(ms * 1000)} µs`;
  return ms < 1000 ? `${formatRounded(ms)} ms` : `${formatRounded(ms / 1000)} s`;
}
