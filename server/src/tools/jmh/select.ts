import { delimiter, dirname, join, relative } from 'node:path';
import { escapePattern } from '../../common/escape-pattern';
import { InputError } from '../../common/input-error';
import { isAbstract, type Member } from '../../source/members';
import { type Invocation, type OutlinedFile, optionsIn, type Selector, type Surroundings, splitAt } from '../selector';
import { ANNOTATION } from './locate';

const OPTIONS = { valued: /^-(?:f|wi?|i|r|t|p|bm|tu|jvm(?:Args(?:Append|Prepend)?)?)$/ };
/** JMH's own lengths come to 8 minutes a case. Each is replaced unless the file or the table sets it. */
const SHORT = [
  { annotation: '@Fork', options: ['-f', '1'] },
  { annotation: '@Warmup', options: ['-wi', '3', '-w', '1s'] },
  { annotation: '@Measurement', options: ['-i', '3', '-r', '1s'] },
];

export const selector: Selector = {
  language: 'java',
  program: /\bjava\b.*(?:\borg\.openjdk\.jmh\.Main| -jar )/,
  benchmarksIn: (file) =>
    (file.text.includes('org.openjdk.jmh') ? file.definitions : [])
      .filter((each): each is Member => each.kind === 'method')
      .filter(({ attributes }) => attributes.some((text) => ANNOTATION.test(text)))
      .map((definition) => ({
        name: [...definition.classes, definition.word].join('.'),
        definition,
        invocation: (project) => invocationOf(file, definition, project),
      })),
};

function invocationOf(file: OutlinedFile, method: Member, project: Surroundings): Invocation {
  const [toMain, afterMain] = splitAt(project.command, /^org\.openjdk\.jmh\.Main$/);
  const [start, rest] = toMain.length > 0 ? [toMain, afterMain] : splitAt(project.command, /^[^-\s]\S*\.jar$/);
  const { command, build } = start.length > 0 ? { command: start, build: undefined } : withMaven(project);
  const chosen = optionsIn(rest, OPTIONS);
  const short = SHORT.filter(
    ({ annotation, options }) =>
      !file.text.includes(annotation) && !options.some((word) => word.startsWith('-') && chosen.includes(word)),
  ).flatMap(({ options }) => options);
  const output = ['-prof', 'gc', '-rf', 'json', '-rff', '{out}/jmh.json'];
  return { cwd: project.root, build, command: [...command, filterOf(file, method), ...chosen, ...short, ...output] };
}

/** JMH seeks it anywhere in the full name. The methods of a `@Group` run as one benchmark, under the group's name. */
function filterOf({ text, definitions }: OutlinedFile, method: Member): string {
  const { namespace, classes, word, attributes } = method;
  const name = /@Group\s*\(\s*(?:value\s*=\s*)?"(\w+)"/.exec(attributes.join())?.[1] ?? word;
  if (isAbstract(method, definitions, text)) return `${escapePattern(`.${name}`)}$`;
  return `^${escapePattern([namespace, ...classes, name].filter(Boolean).join('.'))}$`;
}

/** A class path needs no shaded jar. A module's siblings are built too, since installed ones are not this side's. */
function withMaven({ root, findUp }: Surroundings): Pick<Invocation, 'command' | 'build'> {
  const poms = findUp(/^pom\.xml$/);
  const [own, top] = [poms[0], poms.at(-1)];
  if (!own || !top) {
    throw new InputError(
      'Without a pom.xml, JMH has no default command, so write a table in hotpath/benchmarks.toml with your `build` and `command = ["java", "-jar", "JAR"]`.',
    );
  }
  const phase =
    own === top ? ['test-compile'] : ['-pl', relative(dirname(top), dirname(own)), '-am', 'package', '-DskipTests'];
  const folders = ['classes', 'test-classes', 'dependency/*'].map((name) =>
    join(relative(root, dirname(own)), 'target', name),
  );
  return {
    build: ['mvn', '--quiet', '-f', relative(root, top), ...phase, 'dependency:copy-dependencies'],
    command: ['java', '-cp', folders.join(delimiter), 'org.openjdk.jmh.Main'],
  };
}
