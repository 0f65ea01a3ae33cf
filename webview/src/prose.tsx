import { Fragment } from 'preact';
import type { Link } from '../../server/src/protocol/panel';

/** A sentence from the server, where backticks set off keys and names. Nothing else in it has a meaning. */
export function Prose({ text }: { readonly text: string }) {
  return (
    <>
      {text.split(/`([^`]+)`/).map((part, index) =>
        index % 2 ? (
          <code key={index}>
            <Name text={part} />
          </code>
        ) : (
          part
        ),
      )}
    </>
  );
}

/** A name or a path. Where it does not fit, it breaks between its parts and not inside one. */
export function Name({ text }: { readonly text: string }) {
  return (
    <>
      {text.split(/(?<=::|\/)/).map((part, index) => (
        <Fragment key={index}>
          {index > 0 && <wbr />}
          {part}
        </Fragment>
      ))}
    </>
  );
}

export function LinkText({ link, onAct }: { readonly link: Link; readonly onAct: (action: string) => void }) {
  const { text, action } = link;
  if (action === undefined) return <span>{text}</span>;
  return (
    <button type="button" class="link" onClick={() => onAct(action)}>
      {text}
    </button>
  );
}
