import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Detail, RowRef, Sibling } from '../../../server/src/protocol/panel';
import { ActionLink } from '../controls';
import { act } from '../host';
import { Icon, IconButton } from '../icon';
import { LinkText, Name, Prose } from '../prose';
import { Answers } from './answers';
import { Intervals, LadderView, Metrics } from './evidence';
import { ExcerptView } from './excerpt';
import { FindCommit, HistoryCharts } from './history';
import { RoundsView } from './rounds';
import { Suspects } from './suspects';

interface Props {
  readonly detail: Detail;
  /** The row that `detail` is of. Actions apply to it, also while the next one is on its way. */
  readonly shown: RowRef;
  readonly onSibling: (sibling: Sibling) => void;
  readonly onClose: () => void;
}

/** All about one row. Each kind of evidence is a `Part`, drawn by a component of its own from a field of `Detail`. */
export function DetailPane({ detail, shown, onSibling, onClose }: Props) {
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => pane.current?.scrollTo(0, 0), [detail.id]);
  const { summary, source, answers, siblings, causes } = detail;
  const onAct = (action: string, reason?: string) => act({ ...shown, action, reason }, true);
  return (
    <section
      ref={pane}
      class="detail"
      aria-label="Details"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: The pane scrolls, so the keyboard must reach it.
      tabIndex={0}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div class="detail-title">
        <Icon shape={summary.status} tone={summary.tone} />
        <h2>
          <Name text={summary.name} />
        </h2>
        <IconButton shape="copy" label="Copy as Markdown" onClick={() => onAct('copy')} />
        <IconButton shape="close" label="Close details" onClick={onClose} />
      </div>
      <p class="facts">
        <span class="plain">{summary.label}</span>
        <span>{detail.section}</span>
      </p>
      <p class="why">
        <Prose text={detail.why} /> {detail.rule && <LinkText link={detail.rule} onAct={onAct} />}
      </p>
      <Answers key={detail.id} explain={causes?.explain} answers={answers} onAct={onAct} />
      {causes && (
        <p class="facts">
          <ActionLink onClick={() => onAct('measure-again')}>Measure again</ActionLink>
          {detail.history.canFindCommit && <FindCommit onClick={() => onAct('find-commit')} />}
        </p>
      )}
      <div class="parts">
        {causes?.found && (
          <Part title="Suspects">
            <Suspects found={causes.found} onChoose={({ action }) => action && onAct(action)} />
            <ActionLink onClick={() => onAct(`flame-graph ${causes.found?.suspects[0]?.rank ?? 1}`)}>
              Show the flame graph
            </ActionLink>
          </Part>
        )}
        {detail.rounds.map((chart) => (
          <Part key={chart.title} title={chart.title}>
            <RoundsView chart={chart} />
          </Part>
        ))}
        {detail.intervals.map((chart) => (
          <Part key={chart.metric} title={`Confidence intervals of ${chart.metric}`}>
            <Intervals chart={chart} />
          </Part>
        ))}
        {detail.ladders.map((ladder) => (
          <Part key={ladder.title} title={ladder.title}>
            <LadderView ladder={ladder} baseLabel={detail.sides[0]} />
          </Part>
        ))}
        {detail.metrics.length > 0 && <Metrics detail={detail} />}
        <HistoryCharts history={detail.history} onAct={onAct} />
        <Part title="Source">
          {'missing' in source ? (
            <p>
              <Prose text={source.missing} />
            </p>
          ) : (
            <ExcerptView excerpt={source} onOpen={() => onAct('open')} />
          )}
        </Part>
        {siblings.length > 0 && (
          <Part title="In other sections">
            {siblings.map((sibling) => (
              <SiblingLine key={sibling.id} sibling={sibling} onClick={() => onSibling(sibling)} />
            ))}
          </Part>
        )}
      </div>
    </section>
  );
}

function Part({ title, children }: { readonly title: string; readonly children: ComponentChildren }) {
  return (
    <div>
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function SiblingLine({ sibling, onClick }: { readonly sibling: Sibling; readonly onClick: () => void }) {
  return (
    <p class="sibling">
      <Icon shape={sibling.status} tone={sibling.tone} />
      <button type="button" class="link" onClick={onClick}>
        {sibling.section}
      </button>
      <span class="quiet">{sibling.label}</span>
      <span class="values">
        <span class="quiet">{sibling.metric}</span> {sibling.values.join(' ')}
      </span>
      <span class="figure">{sibling.figure}</span>
    </p>
  );
}
