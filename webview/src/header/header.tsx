import { counted } from '../../../server/src/common/wording';
import type { ResultsView } from '../../../server/src/protocol/panel';
import type { Choices, Choose } from '../choices';
import { Dropdown } from '../controls';
import { Disclosure } from '../disclosure';
import { act } from '../host';
import { Icon, IconButton } from '../icon';
import { LinkText, Prose } from '../prose';
import { Age } from './age';
import { Alerts } from './alerts';
import { Conditions } from './conditions';

interface Props {
  readonly view: ResultsView;
  readonly choices: Choices;
  readonly choose: Choose;
}

export function VerdictHeader({ view, choices, choose }: Props) {
  const { header, benchmark, benchmarks } = view;
  const { conditionsOpen = false, notesOpen = false } = choices;
  const onAct = (action: string) => act({ benchmark, action }, true);
  return (
    <header>
      <div class="verdict">
        <Icon shape={header.tone} tone={header.tone} />
        <h1 aria-live="polite">{header.verdict}</h1>
        {benchmarks.length > 1 && (
          <Dropdown
            label="Benchmark"
            choices={benchmarks}
            value={benchmark}
            onChange={(id) => choose({ benchmark: id }, { section: undefined })}
          />
        )}
        <IconButton shape="copy" label="Copy the verdict as Markdown" onClick={() => onAct('copy')} />
      </div>
      <div class="context">
        {header.recorded && <p class="strong">{header.recorded}</p>}
        <p>
          <Prose text={header.check} />
        </p>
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
        <Alerts alerts={header.alerts} />
        <p class="disclosures">
          <Disclosure open={conditionsOpen} onToggle={() => choose({ conditionsOpen: !conditionsOpen })}>
            Files and conditions
          </Disclosure>
          {header.notes.length > 0 && (
            <Disclosure open={notesOpen} onToggle={() => choose({ notesOpen: !notesOpen })}>
              {counted(header.notes.length, 'note')}
            </Disclosure>
          )}
        </p>
        {conditionsOpen && <Conditions header={header} />}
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
