// Which benchmarks a project has, going by its files alone.
import { type Dialect, dialectOf } from '../policy/catalogue';
import { TOOLS } from '../tools/registry';
import { type Example, filesNamed, type ProjectTree, type Suite } from '../tools/setup';
import type { Tool } from '../tools/tool';
import { readProjectTree } from '../workspace/project-tree';

export interface FoundSuite extends Suite {
  readonly tool: Tool;
}

export interface Survey {
  /** Those nearest to the root come first. */
  readonly suites: readonly FoundSuite[];
  /** That of the tool that was asked for. Else one for each language of the project, or for each that we know. */
  readonly examples: readonly (Example & { readonly tool: Tool })[];
}

export async function survey(project: ProjectTree, asked?: Tool): Promise<Survey> {
  const setups = await Promise.all(
    TOOLS.flatMap((tool) => tool.loadSetup?.().then((setup) => ({ tool, ...setup })) ?? []),
  );
  const depth = ({ folder }: Suite) => (folder === '.' ? 0 : folder.split('/').length);
  const suites = setups.flatMap(({ tool, find }) => find(project).map((suite) => ({ ...suite, tool })));
  const perLanguage = setups.filter((setup) =>
    asked ? setup.tool === asked : setups.find(({ manifest }) => manifest === setup.manifest) === setup,
  );
  const fitting = perLanguage.filter(({ manifest }) => filesNamed(project, manifest).length > 0);
  return {
    suites: suites.sort((a, b) => depth(a) - depth(b)),
    examples: (fitting.length > 0 ? fitting : perLanguage).map(({ tool, example }) => ({ ...example, tool })),
  };
}

/** What a first policy or gate should hold where no results say. It runs no program, so it needs no trust. */
export async function fittingRules(
  root: string,
  wanted?: Dialect,
): Promise<{ dialect: Dialect; sections?: readonly string[] }> {
  const { suites, examples } = await survey(readProjectTree(root));
  const likeliest = suites[0] ?? examples[0];
  const dialect = wanted ?? (likeliest ? dialectOf(likeliest.tool.name) : 'policy');
  const sections = suites.find(({ tool }) => dialectOf(tool.name) === dialect)?.sections;
  return { dialect, sections };
}
