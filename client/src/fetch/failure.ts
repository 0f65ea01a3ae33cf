import type { DiffFailure, DiffRequest } from './diff';

export interface Attempt {
  readonly program: string;
  readonly request: DiffRequest;
  readonly tokenFromEnvironment: boolean;
}

const INSTALL = 'cargo install hotpath --features cloud';

/** The cause and the remedy. */
export function explainFailure(
  { kind, said }: DiffFailure,
  { program, request, tokenFromEnvironment }: Attempt,
): string {
  switch (kind) {
    case 'missing-program':
      return `The program "${program}" was not found. Install it with "${INSTALL}", or set its path in hotpathLens.hotpathPath.`;
    case 'old-program':
      return `This hotpath does not know "cloud diff --full". Update it with "${INSTALL}". It said: ${said}`;
    case 'missing-token':
      return 'hotpath Cloud needs an API token, from hotpath.rs/app/tokens. Try again to enter it, or start VS Code with HOTPATH_API_TOKEN set.';
    case 'refused-token':
      return tokenFromEnvironment
        ? 'hotpath Cloud refused the token in HOTPATH_API_TOKEN. Correct or unset it, then restart VS Code.'
        : 'hotpath Cloud refused the token, so it is no longer kept. Try again to enter another.';
    case 'not-uploaded': {
      const { head, benchmark, repository } = request;
      const place = 'commit' in head ? `commit ${head.commit.slice(0, 7)}` : `pull request ${head.pullRequest}`;
      return `hotpath Cloud has no "${benchmark}" report for ${place} of ${repository} yet. Push, wait for the benchmark to finish in CI, then try again.`;
    }
    case 'other':
      return `hotpath could not fetch the comparison: ${said}`;
  }
}
