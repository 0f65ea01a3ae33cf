import { useEffect, useState } from 'preact/hooks';
import { listen } from './host';
import { Prose } from './prose';

const SHOWN_MS = 6000;

/** What came of the last action, for a few seconds or until another row is chosen. Screen readers announce it. */
export function Notice({ about }: { readonly about: string }) {
  const [notice, setNotice] = useState<{ text: string }>();
  useEffect(() => listen((message) => message.type === 'notice' && setNotice(message)), []);
  useEffect(() => setNotice(undefined), [about]);
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notice" role="status">
      {notice && <Prose text={notice.text} />}
    </div>
  );
}
