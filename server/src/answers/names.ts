import { sentences, shown } from '../common/wording';
import type { SectionSpec } from '../policy/catalogue';
import { addToList, removeFromList } from '../policy/edits';
import type { Answer, RowSubject, Situation } from './model';
import { describeReach, reachOf } from './reach';

/** Threads take no `ignore`: one is compared for as long as `names` lists it. */
export function nameAnswers({ file, policy, judgements }: Situation, subject: RowSubject, spec: SectionSpec): Answer[] {
  const rules = policy.sections.find((section) => section.spec === spec)?.resource;
  if (!rules) return [];
  const { key } = subject.pair;
  const path = [spec.resource, 'names'];
  const names = rules.names.map(({ value }) => value);
  if (!names.includes(key)) {
    const title = `Compare ${shown(key)}: add it to \`names\``;
    return [{ id: 'add-name', title, takesReason: true, edits: (reason) => addToList(file, path, [key], reason) }];
  }
  const hidden = reachOf(judgements, subject, rules.spec.sections, [key]).filter(({ row }) => row.pair.key === key);
  return [
    {
      id: 'remove-name',
      title: `Stop comparing ${shown(key)}: remove it from \`names\``,
      detail: sentences(
        hidden.length > 0 && `It also hides ${describeReach(hidden)}.`,
        names.every((name) => name === key) && `With no name left, ${spec.id} compares nothing.`,
      ),
      takesReason: false,
      edits: () => removeFromList(file, path, [key]),
    },
  ];
}
