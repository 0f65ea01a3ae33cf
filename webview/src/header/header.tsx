import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../../server/src/common/wording';
import type { Header, ResultsView } from '../../../server/src/protocol/panel';
import { Disclosure, Dropdown } from '../controls';
import { act } from '../host';
import { IconButton, STATE_TONES, StateIcon } from '../icon';
import { LinkText, Name, Prose } from '../prose';
import type { Update, ViewState } from '../view-state';
import { Alerts } from './alerts';

interface Props {
  readonly view: ResultsView;
  readonly state: ViewState;
  readonly update: Update;
}

export function VerdictHeader({ view, state, update }: Props) {
  const { header, benchmark, benchmarks } = view;
  const { conditionsOpen = false, notesOpen = false } = state;
  const onAct = (action: string) => act({ benchmark, action }, true);
  return (
    <header class={`tone-${STATE_TONES[header.state]}`}>
      <div class="verdict">
        <StateIcon state={header.state} />
        <h1 aria-live="polite">{header.verdict}</h1>
        {benchmarks.length > 1 && (
          <Dropdown
            label="Benchmark"
            choices={benchmarks.map((each) => ({ ...each, icon: <StateIcon state={each.state} /> }))}
            value={benchmark}
            onChange={(id) => update({ benchmark: id }, { section: undefined })}
          />
        )}
        <IconButton shape="copy" label="Copy the verdict as Markdown" onClick={() => onAct('copy')} />
      </div>
      <div class="context">
        {header.recorded && <p class="strong">{header.recorded}</p>}
        <p>
          <Prose text={header.check} />
        </p>
        <Alerts alerts={header.alerts} onAct={onAct} />
        <p class="facts">
          {benchmarks.length === 1 && (
            <span>
              Benchmark <span class="plain">{header.name}</span>
            </span>
          )}
          {header.commits && <span>{header.commits}</span>}
          {header.measuredAt !== undefined && <Age since={header.measuredAt} />}
          {header.policy && (
            <span>
              <LinkText link={header.policy} onAct={onAct} />
              {header.unsaved && ' (unsaved)'}
            </span>
          )}
        </p>
        <p class="facts">
          {header.totals.map(({ label, text, sides }) => (
            <span key={label} title={sides}>
              {label} <span class="plain">{text}</span>
            </span>
          ))}
        </p>
        <p class="disclosures">
          {header.conditions.length > 0 && (
            <Disclosure open={conditionsOpen} onToggle={() => update({ conditionsOpen: !conditionsOpen })}>
              Files and conditions
            </Disclosure>
          )}
          {header.notes.length > 0 && (
            <Disclosure open={notesOpen} onToggle={() => update({ notesOpen: !notesOpen })}>
              {counted(header.notes.length, 'note')}
            </Disclosure>
          )}
        </p>
        {conditionsOpen && header.conditions.length > 0 && <Conditions header={header} />}
        {notesOpen && header.notes.length > 0 && (
          <ul class="notes">
            {header.notes.map((note, index) => (
              <li key={index}>
                <Prose text={note} />
              </li>
            ))}
          </ul>
        )}
      </div>
    </header>
  );
}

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
function Age({ since }: { readonly since: number }) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), MINUTE);
    return () => clearInterval(timer);
  }, []);
  return <time title={new Date(since).toLocaleString()}>{ageText(Date.now() - since)}</time>;
}

function Conditions({ header }: { readonly header: Header }) {
  return (
    <table class="conditions" aria-label="Files and conditions">
      <thead>
        <tr>
          <td />
          {header.sides.map((side) => (
            <th key={side} scope="col">
              {side}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {header.conditions.map(({ label, values, differs }) => (
          <tr key={label} class={differs ? 'strong' : undefined}>
            <th scope="row">
              {label}
              {differs && ' (differs)'}
            </th>
            {values.map((value, index) => (
              <td key={index} colSpan={values.length === 1 ? header.sides.length : 1}>
                <Name text={value} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
