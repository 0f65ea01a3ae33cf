import type { Excerpt } from '../../../server/src/protocol/panel';

export function ExcerptView({ excerpt, onOpen }: { readonly excerpt: Excerpt; readonly onOpen: () => void }) {
  const { place, note, firstLine, nameLine, lines, cut } = excerpt;
  return (
    <>
      <p>
        <button type="button" class="link" onClick={onOpen}>
          {place}
        </button>{' '}
        {note}
      </p>
      <pre class="excerpt">
        {lines.map((line, index) => (
          <span key={index} class={firstLine + index === nameLine ? 'line named' : 'line'}>
            <span class="number" aria-hidden="true">
              {firstLine + index}
            </span>
            <span>{line}</span>
          </span>
        ))}
        {cut && (
          <span class="line">
            <span class="number">…</span>
          </span>
        )}
      </pre>
    </>
  );
}
