import { useEffect, useState } from 'preact/hooks';

const MINUTE = 60_000;
const UNITS = [
  ['day', 24 * 60 * MINUTE],
  ['hour', 60 * MINUTE],
  ['minute', MINUTE],
] as const;

function ageText(elapsed: number): string {
  const [unit, size] = UNITS.find(([, length]) => elapsed >= length) ?? [];
  return unit && size ? new Intl.RelativeTimeFormat('en').format(-Math.floor(elapsed / size), unit) : 'just now';
}

/** It keeps counting, since a panel stays open for hours. */
export function Age({ since }: { readonly since: number }) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), MINUTE);
    return () => clearInterval(timer);
  }, []);
  return <time title={new Date(since).toLocaleString()}>{ageText(Date.now() - since)}</time>;
}
