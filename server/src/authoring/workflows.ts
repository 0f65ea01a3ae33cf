// The GitHub workflows that `setup --ci github` writes. No expression stands inside a script: values come as variables.
import { posix } from 'node:path';
import { InputError } from '../common/input-error';
import { shown } from '../common/wording';
import type { CiStep } from '../tools/setup';

export interface WorkflowSettings {
  /** The project's root, from the repository's. */
  readonly folder: string;
  readonly branch: string;
  /** What `npm install` gets Hotpath Lens from. */
  readonly source: string;
  /** They install what the benchmarks need. */
  readonly steps: readonly CiStep[];
}

export function githubWorkflows(settings: WorkflowSettings): { name: string; text: string }[] {
  // Each project of a repository has workflows and a comment of its own.
  const suffix = settings.folder === '.' ? '' : `-${settings.folder.replace(/[^\p{L}\p{N}_]+/gu, '-')}`;
  const [title, file] = [`Performance${suffix}`, `performance${suffix}.yml`];
  return [
    { name: file, text: measuring(title, file, settings) },
    { name: `performance${suffix}-comment.yml`, text: commenting(title) },
  ];
}

function measuring(name: string, file: string, settings: WorkflowSettings): string {
  const { folder, branch, source } = settings;
  const results = (pattern: string) => plain(posix.join(folder, pattern));
  return `# Written by \`hotpath-lens setup --ci github\`, and yours to edit.
name: ${name}

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  push:
    branches: [${quoted(branch)}]

permissions:
  contents: read

concurrency:
  group: ${expression('github.workflow')}-${expression('github.event.pull_request.number || github.sha')}
  cancel-in-progress: true

env:
  # A git URL, or the path or URL of a tarball from \`npm pack\`.
  HOTPATH_LENS_PACKAGE: ${quoted(source)}

defaults:
  run:
    shell: bash
    working-directory: ${quoted(folder)}

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      BASE: ${expression('github.event.pull_request.base.sha')}
      NUMBER: ${expression('github.event.pull_request.number')}
      # The target's rules judge, unless a maintainer has accepted the pull request's own.
      RULES: ${expression("!contains(github.event.pull_request.labels.*.name, 'accept-regression') && github.event.pull_request.base.sha || ''")}
    steps:
      - uses: actions/checkout@v6
        with:
          # The merge base must be in the clone.
          fetch-depth: 0
          # The branch itself, so that annotations and the editor have the lines that were measured.
          ref: ${expression('github.event.pull_request.head.sha')}
          persist-credentials: false

      - name: Merge the target into a branch that is older than this workflow
        working-directory: .
        run: |
          [ -e .github/workflows/${file} ] || git -c user.name=CI -c user.email= merge --no-edit "$BASE"

${installing(settings)}

      - name: Measure, judge and explain
        run: |
          hotpath-lens run --all --against "$BASE" \${RULES:+--policy-from "$RULES"} --explain --check --format markdown |
            tee "$RUNNER_TEMP/comment.md"

      - name: Write the summary, annotations and comparisons
        if: ${expression('!cancelled()')}
        run: |
          echo "$NUMBER" > "$RUNNER_TEMP/number"
          [ -s "$RUNNER_TEMP/comment.md" ] || echo "### ❌ Nothing was measured. The log says why." > "$RUNNER_TEMP/comment.md"
          cat "$RUNNER_TEMP/comment.md" >> "$GITHUB_STEP_SUMMARY"
          for head in .hotpath/*/head; do
            [ -d "$head" ] || continue
            results=$(dirname "$head")
            judged=(--benchmark "$(basename "$results")" --head "$head" \${RULES:+--policy-from "$RULES"})
            # The step above has given the verdict, and these exit 1 on the same findings.
            hotpath-lens compare "\${judged[@]}" --format github || true
            hotpath-lens compare "\${judged[@]}" --format json --full --precise > "$results/comparison.json" || true
            [ -s "$results/comparison.json" ] || rm "$results/comparison.json"
          done

      - name: Hand the comment to the workflow that may post it
        if: ${expression('!cancelled()')}
        uses: actions/upload-artifact@v7
        with:
          name: hotpath-comment
          overwrite: true
          path: |
            ${expression('runner.temp')}/comment.md
            ${expression('runner.temp')}/number

      - name: Upload the results
        if: ${expression('!cancelled()')}
        uses: actions/upload-artifact@v7
        with:
          name: hotpath-results
          overwrite: true
          include-hidden-files: true
          path: |
            ${results('.hotpath')}
            !${results('.hotpath/.*')}

  history:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      # To push the branch hotpath-lens-history.
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          # The history is in the order of the branch.
          fetch-depth: 0
          persist-credentials: false

${installing(settings)}

      - name: Measure this commit
        run: |
          # Both sides are this commit, so only a failure to measure counts.
          hotpath-lens run --all --against HEAD --rounds 3 --format json > "$RUNNER_TEMP/run.json" || true
          jq --exit-status --slurp '.[0].state | . != null and . != "invalid"' "$RUNNER_TEMP/run.json"

      - name: Record it, and share the history
        if: ${expression('!cancelled()')}
        env:
          TOKEN: ${expression('github.token')}
        run: |
          for head in .hotpath/*/head; do
            [ -d "$head" ] || continue
            hotpath-lens history add "$head" --benchmark "$(basename "$(dirname "$head")")" --commit HEAD
          done
          # Git gets the token in this step alone, so the benchmarks never see it.
          login=$(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\\n')
          export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=http.extraheader GIT_CONFIG_VALUE_0="Authorization: Basic $login"
          hotpath-lens history push
          hotpath-lens history pull

      - name: Check the history
        env:
          # To accept the changes so far, set this repository variable to a later commit.
          SINCE: ${expression('vars.HOTPATH_LENS_SINCE')}
        run: |
          hotpath-lens history show --format html > "$RUNNER_TEMP/history.html"
          hotpath-lens history show --check \${SINCE:+--since "$SINCE"}

      - name: Upload the charts
        if: ${expression('!cancelled()')}
        uses: actions/upload-artifact@v7
        with:
          name: hotpath-history
          overwrite: true
          path: ${expression('runner.temp')}/history.html
`;
}

function installing({ folder, steps }: WorkflowSettings): string {
  const written = steps.map((step) => {
    if ('run' in step) {
      const place =
        step.folder && step.folder !== '.' ? [`  working-directory: ${quoted(posix.join(folder, step.folder))}`] : [];
      const script = typeof step.run === 'string' ? step.run : step.run.map(shellWord).join(' ');
      return [`- run: ${quoted(script)}`, ...place];
    }
    const inputs = Object.entries(step.with ?? {}).map(([key, value]) => `    ${key}: ${quoted(value)}`);
    return [`- uses: ${step.uses}`, ...(inputs.length > 0 ? ['  with:', ...inputs] : [])];
  });
  const texts = new Set(written.map((lines) => lines.map((line) => `\n      ${line}`).join('')));
  return `      - uses: actions/setup-node@v6
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install Hotpath Lens
        working-directory: .
        run: |
          npm install --prefix "$RUNNER_TEMP/lens" --no-audit --no-fund "$HOTPATH_LENS_PACKAGE"
          echo "$RUNNER_TEMP/lens/node_modules/.bin" >> "$GITHUB_PATH"

      # Install what the benchmarks need here.${[...texts].join('')}`;
}

function commenting(measuringName: string): string {
  return `# Written by \`hotpath-lens setup --ci github\`. It keeps one comment on each pull request up to date.
# A fork's own run may not write, so this workflow does it. It must never check out or run a pull request's code.
name: ${measuringName} comment

on:
  workflow_run:
    workflows: [${measuringName}]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

concurrency:
  group: ${expression('github.workflow')}-${expression('github.event.workflow_run.head_sha')}

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: hotpath-comment
          path: ${expression('runner.temp')}/artifact
          run-id: ${expression('github.event.workflow_run.id')}
          github-token: ${expression('github.token')}

      - name: Post or update the comment
        shell: bash
        env:
          TOKEN: ${expression('github.token')}
          HEAD_SHA: ${expression('github.event.workflow_run.head_sha')}
          HEAD_REPOSITORY: ${expression('github.event.workflow_run.head_repository.id')}
          RUN_URL: ${expression('github.event.workflow_run.html_url')}
          MARKER: "<!-- hotpath-lens: ${measuringName} -->"
        run: |
          cd "$RUNNER_TEMP"
          api() {
            curl --silent --show-error --fail --header "Authorization: Bearer $TOKEN" \\
              --header "Accept: application/vnd.github+json" "\${@:2}" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/$1"
          }

          # The pull request's code could have written the artifact, so GitHub must confirm whose run this was.
          number=$(jq --exit-status --slurp '.[0] | numbers | floor' artifact/number)
          api "pulls/$number" > pull.json
          if ! jq --exit-status '.head.sha == env.HEAD_SHA and (.head.repo.id | tostring) == env.HEAD_REPOSITORY' pull.json; then
            echo "This run is not of the latest commit of pull request $number, so it gets no comment."
            exit 0
          fi

          jq --raw-input --slurp '{body: "\\(env.MARKER)\\n\\(.[:65000])\\n\\nMeasured at \\(env.HEAD_SHA) by [this run](\\(env.RUN_URL))."}' \\
            artifact/comment.md > comment.json
          for ((page = 1; ; page++)); do
            api "issues/$number/comments?per_page=100&page=$page" > page.json
            id=$(jq 'first(.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARKER))) | .id)' page.json)
            if [ -n "$id" ] || [ "$(jq length page.json)" -lt 100 ]; then break; fi
          done
          if [ -n "$id" ]; then
            api "issues/comments/$id" --request PATCH --json @comment.json > /dev/null
          else
            api "issues/$number/comments" --json @comment.json > /dev/null
          fi
`;
}

function expression(text: string): string {
  return `\${{ ${text} }}`;
}

/** GitHub works out an expression wherever it stands, and has no way to quote one. */
function plain(text: string): string {
  if (/\$\{\{|\p{Cc}/u.test(text)) throw new InputError(`${shown(text)} cannot be written into a workflow.`);
  return text;
}

/** A JSON string is a YAML string too. */
function quoted(text: string): string {
  return JSON.stringify(plain(text));
}

function shellWord(word: string): string {
  return /^[\w./=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
