/** What `setup` found and did. It is the command's JSON, which the editor reads. Paths start from the root. */
export interface SetupResult {
  readonly found: readonly {
    readonly tool: string;
    readonly title: string;
    /** The table that measures them, if one is known to. */
    readonly benchmark: string | null;
    readonly sources: readonly string[];
  }[];
  /** The tables that have a command now. With none, nothing was set up. */
  readonly benchmarks: readonly string[];
  readonly written: readonly string[];
  /** What it would have written, had it not been there. */
  readonly kept: readonly string[];
  readonly notes: readonly string[];
  /** When nothing was found, the smallest benchmarks that would do. */
  readonly examples: readonly {
    readonly tool: string;
    readonly title: string;
    readonly path: string;
    readonly text: string;
    readonly needs?: string;
  }[];
}

/** Markdown that also reads well in a terminal. */
export function examplesText({ examples }: SetupResult): string {
  const paragraphs = [
    'No benchmark was found, so nothing was written. Add one, and set the project up again.',
    ...examples.flatMap(({ title, path, text, needs }) => [
      `The smallest for ${title} is \`${path}\`. ${needs ?? ''}`.trim(),
      text.trimEnd().replace(/^(?=.)/gm, '    '),
    ]),
    'For hyperfine, k6 or any other tool, write the command yourself in `hotpath/benchmarks.toml`:',
    '    [default]\n    command = ["hyperfine", "--export-json", "{out}/times.json", "./my-program"]',
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
