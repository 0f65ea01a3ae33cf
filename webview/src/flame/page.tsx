import { ActionLink } from '../controls';
import { Suspects } from '../detail/suspects';
import { act, useRequest } from '../host';
import { IconButton } from '../icon';
import { Name } from '../prose';
import type { Update, ViewState } from '../view-state';
import { Explorer } from './explorer';

const GONE = 'This flame graph is gone. An explanation lasts until the next run, and an opened profile until a reload.';
const DAMAGED = 'The flame graph cannot be read. Profile again to make a new one.';

interface Props extends Pick<ViewState, 'suspect'> {
  readonly id: string;
  readonly update: Update;
}

/** An explanation or a single profile, in place of the results. */
export function FlamePageView({ id, suspect, update }: Props) {
  const { result: page, error } = useRequest('flame', { id });
  // The frames are large, so they are asked for once for each graph, and not after every keystroke in the editor.
  const graph = useRequest('frames', page ? { id, stamp: page.stamp } : undefined, { once: true });
  const onAct = (action: string, takeFocus = false) => act({ benchmark: id, action }, takeFocus);
  const failure = error ?? graph.error ?? (page === null ? GONE : graph.result === null ? DAMAGED : undefined);
  return (
    <>
      <header class="flame-head">
        <div class="verdict">
          <IconButton shape="back" label="Back to the results" onClick={() => update({ flame: undefined })} />
          <h1>
            <Name text={page?.title ?? 'Flame graph'} />
          </h1>
        </div>
        {page?.found && (
          <>
            <p class="facts">
              {page.facts.map((fact) => (
                <span key={fact}>{fact}</span>
              ))}
              {page.canMeasureAgain && <ActionLink onClick={() => onAct('measure-again')}>Measure again</ActionLink>}
              <ActionLink onClick={() => onAct('profile-again')}>Profile again</ActionLink>
            </p>
            <Suspects
              found={page.found}
              unfolded={suspect?.rank}
              onChoose={({ rank, action }) => {
                update({ suspect: { rank } });
                if (action) onAct(action);
              }}
            />
          </>
        )}
        {failure && <p>{failure}</p>}
      </header>
      {page && graph.result && (
        <Explorer key={graph.params?.stamp} frames={graph.result} suspect={suspect} onAct={onAct} />
      )}
    </>
  );
}
