import { counted, sentences, shown, someOf } from '../common/wording';
import { type Dialect, findSection, resourceOf, type SectionSpec } from '../policy/catalogue';
import {
  addIgnores,
  addSectionIgnoring,
  addToList,
  applyChanges,
  ignoreObstacle,
  removeFromList,
  removeIgnores,
} from '../policy/edits';
import type { Setting } from '../policy/model';
import { parsePolicy } from '../policy/parse';
import { matches } from '../policy/pattern';
import { type TomlTable, writePairs } from '../policy/toml/write';
import type { Comparison, Pair, Recorded, RecordedSection } from '../results/comparison';
import { latestEntry } from '../results/pair';
import { groupOf } from '../tools/registry';
import type { Answer, AnswerId, RowSubject, Situation } from './model';
import { describeReach, mayReachMore, type Reached, reachOf, STAR_IN_NAME } from './reach';

/** The exact name in this section, then in all of its resource's, then the whole module in this section. */
export function ignoreAnswers(situation: Situation, subject: RowSubject, spec: SectionSpec): Answer[] {
  const { file, policy, judgements } = situation;
  const { key } = subject.pair;
  // A section that only CI compared is written as CI had it, so that its other findings stay as they are.
  const { recorded } = judgements.find(({ name }) => name === subject.benchmark)?.judgement.comparison ?? {};
  const unwritten = policy.sections.some((rules) => rules.spec === spec)
    ? undefined
    : recorded?.sections.find(({ id }) => id === spec.id);
  const answer = (id: AnswerId, title: string, scope: string, pattern: string): Answer => {
    const settings = scope === spec.id && unwritten && settingsOf(unwritten);
    const sections = scope === spec.id ? [spec] : resourceOf(spec).sections;
    const hidden = reachOf(judgements, subject, sections, [pattern]).filter(({ row }) => row.outcome !== 'ignored');

    return {
      id,
      // An editor's menu shows the title alone, and a hidden regression must not come as a surprise.
      title: title + alsoHidden(hidden, key),
      detail: sentences(
        hidden.length > 0 ? `It also hides ${describeReach(hidden)}.` : 'It hides nothing else in the loaded results.',
        pattern.includes('*') && mayReachMore(judgements) && 'The results leave entries out, so it may hide more.',
        pattern === key && key.includes('*') && STAR_IN_NAME,
      ),
      takesReason: true,
      disabled: settings ? undefined : ignoreObstacle(file, scope, [pattern]),
      edits: (reason) =>
        settings
          ? addSectionIgnoring(file, scope, settings, pattern, reason)
          : addIgnores(file, scope, [pattern], reason),
    };
  };
  const module = modulePattern(spec, subject.pair);
  return [
    answer('ignore-in-section', `Ignore ${shown(key)} in ${spec.id}`, spec.id, key),
    answer('ignore-in-resource', `Ignore ${shown(key)} in every section of ${spec.resource}`, spec.resource, key),
    ...(module ? [answer('ignore-module', `Ignore all of ${shown(module)} in ${spec.id}`, spec.id, module)] : []),
  ];
}

function alsoHidden(hidden: readonly Reached[], key: string): string {
  const findings = hidden.filter(({ isFinding }) => isFinding);
  const others = hidden.filter(({ row }) => row.pair.key !== key);
  const told = findings.length > 0 ? findings : others;
  if (told.length === 0) return '';
  const what =
    findings.length > 0
      ? counted(findings.length, 'more regression')
      : counted(new Set(others.map(({ row }) => row.pair.key)).size, 'more entry');
  const benchmarks = [...new Set(told.flatMap(({ benchmark }) => benchmark ?? []))];
  return ` (hides ${what}${benchmarks.length > 0 ? ` in ${someOf(benchmarks)}` : ''})`;
}

/** Removes every pattern that covers the entry, since any one of them would keep it hidden. */
export function stopIgnoringAnswers(situation: Situation, subject: RowSubject, spec: SectionSpec): Answer[] {
  const { file, policy, judgements } = situation;
  const { key } = subject.pair;
  const covering = (patterns: readonly Setting<string>[] = []) =>
    patterns.map(({ value }) => value).filter((pattern) => matches(pattern, key));
  const own = covering(policy.sections.find((rules) => rules.spec === spec)?.ignore);
  const shared = covering(policy.resources.find((rules) => rules.spec.name === spec.resource)?.ignore);
  const patterns = [...new Set([...own, ...shared])];
  if (patterns.length === 0) return [];
  const others = resourceOf(spec).sections.filter((section) => section !== spec);
  const reached = [...reachOf(judgements, subject, [spec], patterns), ...reachOf(judgements, subject, others, shared)];
  const freed = reached.filter(({ section, row }) => {
    const rules = policy.sections.find((each) => each.spec === section);
    const left = [
      ...(rules?.ignore ?? []).filter(({ value }) => section !== spec || !own.includes(value)),
      ...(rules?.resource.ignore ?? []).filter(({ value }) => !shared.includes(value)),
    ];
    return !left.some(({ value }) => matches(value, row.pair.key));
  });
  const isExact = patterns.every((pattern) => pattern === key);
  return [
    {
      id: 'stop-ignoring',
      title: `Stop ignoring ${isExact ? shown(key) : patterns.map(shown).join(' and ')}`,
      detail: freed.length > 0 ? `It also brings back ${describeReach(freed)}.` : undefined,
      takesReason: false,
      edits: () => [...removeIgnores(file, spec.id, own), ...removeIgnores(file, spec.resource, shared)],
    },
  ];
}

/** A pattern for the entry's module, class, test file or group, where its name has one. */
export function modulePattern(spec: SectionSpec, pair: Pair): string | undefined {
  const group = groupOf({ resource: spec.resource, key: pair.key, origin: latestEntry(pair)?.origin });
  return group && `${group}*`;
}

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

/** The text of a first policy file: the one that judged the results, as far as they tell, with this row ignored. */
export function firstPolicyIgnoring(
  { head, recorded }: Comparison,
  dialect: Dialect,
  { section, pair }: RowSubject,
): { title: string; text: string } | undefined {
  const source = head.embeddedPolicy?.source ?? recorded?.policy?.source ?? (recorded && recordedSettings(recorded));
  const file = parsePolicy(source ?? '', { dialect });
  const edits = file.policy && findSection(section) ? addIgnores(file, section, [pair.key]) : [];
  if (edits.length === 0) return undefined;
  return { title: `Ignore ${shown(pair.key)} in ${section}`, text: applyChanges(file.text, edits) };
}

function recordedSettings({ sections }: Recorded): string {
  const tables = sections.map((section) => [`[${section.id}]`, ...writePairs(settingsOf(section))].join('\n'));
  const origin =
    '# Made from a saved comparison, which does not state floors, ignore lists, budgets or what fails the check.';
  return `${[origin, ...tables].join('\n\n')}\n`;
}

function settingsOf({ judged, minPercentChange, metrics }: RecordedSection): TomlTable {
  return { judged, min_percent_change: minPercentChange, metrics: metrics.length > 0 ? [...metrics] : undefined };
}
