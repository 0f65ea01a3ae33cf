/** The server asks for this section, and asks again on `workspace/didChangeConfiguration`. */
export const SETTINGS_SECTION = 'hotpathLens';

export interface Settings {
  readonly 'marks.findings': boolean;
  readonly 'marks.improvements': boolean;
  readonly 'marks.added': boolean;
  readonly 'marks.inconclusive': boolean;
  readonly 'marks.unjudged': boolean;
  readonly 'marks.profile': boolean;
  readonly 'marks.suspects': boolean;
  readonly 'lens.compare': boolean;
  readonly 'marks.position': 'auto' | 'lineEnd';
  readonly 'policy.effects': boolean;
  readonly 'policy.figures': boolean;
  readonly 'policy.unknownKeys': 'error' | 'warning';
  readonly 'advice.enabled': boolean;
  readonly 'advice.disabledCodes': readonly string[];
  readonly 'problems.limit': number;
}

/** As an entry of `contributes.configuration` in package.json. */
export interface SettingSpec<T> {
  readonly type: 'boolean' | 'string' | 'integer' | 'array';
  readonly default: T;
  readonly description: string;
  readonly enum?: readonly T[];
  readonly minimum?: number;
  readonly items?: { readonly type: 'string' };
}

const toggle = (description: string): SettingSpec<boolean> => ({ type: 'boolean', default: true, description });

export const SETTINGS: { readonly [Name in keyof Settings]: SettingSpec<Settings[Name]> } = {
  'marks.findings': toggle('Mark regressions and broken budgets in the code. They stay in Problems.'),
  'marks.improvements': toggle('Mark functions that improved.'),
  'marks.added': toggle('Mark functions that the baseline does not have.'),
  'marks.inconclusive': toggle('Mark changes that the results can neither confirm nor rule out.'),
  'marks.unjudged': toggle('Mark changes in sections that the policy compares but does not judge.'),
  'marks.profile': toggle(
    'When there is no baseline, mark each measured function with its calls, cost and share of the total.',
  ),
  'marks.suspects': toggle('Once a regression is explained, mark the suspect lines with their cost and call path.'),
  'lens.compare': toggle('Show a link above each benchmark in source that compares it with the default branch.'),
  'marks.position': {
    type: 'string',
    default: 'auto',
    enum: ['auto', 'lineEnd'],
    description:
      'Where a mark is shown. With auto, it is at the end of a short line, and right after the function name on a long one.',
  },
  'policy.effects': toggle('Above each section of a policy or gate, show what it flags.'),
  'policy.figures': toggle('In a policy or gate, show what each pattern matches and the headroom of each limit.'),
  'policy.unknownKeys': {
    type: 'string',
    default: 'error',
    enum: ['error', 'warning'],
    description: 'How to report an unknown key. Choose warning if your hotpath is newer than this extension.',
  },
  'advice.enabled': toggle('Show advice on valid policies and gates, such as a pattern that matches nothing.'),
  'advice.disabledCodes': {
    type: 'array',
    items: { type: 'string' },
    default: [],
    description: 'Codes of advice to hide. Each piece of advice shows its code.',
  },
  'problems.limit': {
    type: 'integer',
    minimum: 1,
    default: 200,
    description:
      'The most findings of one benchmark to put in Problems. The worst are listed, with a count of the rest.',
  },
};
