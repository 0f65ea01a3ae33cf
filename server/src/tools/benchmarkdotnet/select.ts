import { dirname } from 'node:path';
import { InputError } from '../../common/input-error';
import { named } from '../../source/definition';
import { isAbstract, type Member } from '../../source/members';
import { type OutlinedFile, optionsIn, type Selector, type Surroundings, splitAt } from '../selector';

const ATTRIBUTE = /[[,.]\s*Benchmark(?:Attribute)?\s*[\](,]/;
const DOTNET_OPTIONS = { valued: /^(?:-f|--framework|--property|-r|--runtime)$/ };
const TOOL_OPTIONS = {
  plain: /^(?:-i|--inProcess)$/,
  valued: /^(?:-j|--(?:job|launchCount|warmupCount|iterationCount|iterationTime))$/,
};

export const selector: Selector = {
  language: 'csharp',
  program: /\bdotnet\b/,
  benchmarksIn: (file) =>
    file.definitions
      .filter((each): each is Member => each.kind === 'method')
      .filter(({ attributes }) => attributes.some((text) => ATTRIBUTE.test(text.replace(/"[^"]*"/g, ''))))
      .map((definition) => ({
        name: [...definition.classes, definition.word].join('.'),
        definition,
        invocation: (project) => invocationOf(file, definition, project),
      })),
};

function invocationOf(file: OutlinedFile, method: Member, project: Surroundings) {
  const [projectFile] = project.findUp(/\.csproj$/);
  if (!projectFile)
    throw new InputError(`No .csproj file was found above \`${method.word}\`, so dotnet cannot run it.`);
  const [own, passed] = splitAt(project.command, /^--$/);
  const chosen = optionsIn(passed, TOOL_OPTIONS);
  // A job on the command line runs beside those of the class, and not in their place.
  const job =
    chosen.length > 0 || /Job(?:Attribute)?\s*[\](,]|\[Config\(/.test(file.text) ? chosen : ['--job', 'short'];
  const command = [
    ...['dotnet', 'run', '-c', 'Release', '--project', projectFile, ...optionsIn(own, DOTNET_OPTIONS), '--'],
    ...['--filter', filterOf(file, method), ...job, '--exporters', 'fulljson', '--memory', '--artifacts', '{out}'],
  ];
  return { command, cwd: dirname(projectFile) };
}

/** A glob for the whole of `Namespace.Class.Method`. The name without its arguments is tried too, so all cases match. */
function filterOf({ text, definitions }: OutlinedFile, method: Member): string {
  const { namespace, classes, word } = method;
  if (isAbstract(method, definitions, text)) return `*.${word}`;
  const isGeneric = (name: string) => named(definitions, 'class', name).some((each) => text[each.name.end] === '<');
  const names = classes.map((name) => (isGeneric(name) ? `${name}<*>` : name));
  // Versions differ on whether a nested class follows a `.` or a `+`.
  return [namespace, names.join('?'), word].filter(Boolean).join('.');
}
