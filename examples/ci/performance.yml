# Copy this to .github/workflows/, and set the repository variable HOTPATH_LENS_PACKAGE.
name: Performance

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  push:
    # Your default branch.
    branches: [main]

permissions:
  contents: read

env:
  BENCHMARK: default
  BASE: ${{ github.event.pull_request.base.sha }}
  # The target's rules judge, unless a maintainer has accepted the pull request's own.
  RULES: ${{ contains(github.event.pull_request.labels.*.name, 'accept-regression') && github.event.pull_request.head.sha || github.event.pull_request.base.sha }}

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          # The merge base must be in the clone.
          fetch-depth: 0
          # The branch itself, so that annotations and the editor have the lines that were measured.
          ref: ${{ github.event.pull_request.head.sha }}
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install Hotpath Lens
        env:
          # The path or URL of a tarball made by `npm pack`, or a git URL.
          PACKAGE: ${{ vars.HOTPATH_LENS_PACKAGE }}
        run: |
          npm install --prefix "$RUNNER_TEMP/lens" "${PACKAGE:?Set the repository variable HOTPATH_LENS_PACKAGE.}"
          echo "$RUNNER_TEMP/lens/node_modules/.bin" >> "$GITHUB_PATH"

      # Install what the benchmark needs here.

      - name: Measure and judge
        run: hotpath-lens run --benchmark "$BENCHMARK" --against "$BASE" --policy-from "$RULES" --check --format github

      - name: Write the summary and the comparison
        if: always()
        run: |
          results=".hotpath/$BENCHMARK"
          if [ ! -d "$results" ]; then
            echo "Nothing was measured. The log says why." >> "$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          judged=(--head "$results/head" --policy-from "$RULES")
          # The step above has given the verdict, and these exit 1 on the same findings.
          hotpath-lens compare "${judged[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" || true
          hotpath-lens compare "${judged[@]}" --format json --full --precise > "$results/comparison.json" || true
          [ -s "$results/comparison.json" ] || rm "$results/comparison.json"

      - name: Upload the results
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: hotpath-${{ env.BENCHMARK }}
          path: .hotpath/${{ env.BENCHMARK }}
          include-hidden-files: true

  history:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      # For the branch hotpath-lens-history.
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          # The history is in the order of the branch.
          fetch-depth: 0
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install Hotpath Lens
        env:
          # The path or URL of a tarball made by `npm pack`, or a git URL.
          PACKAGE: ${{ vars.HOTPATH_LENS_PACKAGE }}
        run: |
          npm install --prefix "$RUNNER_TEMP/lens" "${PACKAGE:?Set the repository variable HOTPATH_LENS_PACKAGE.}"
          echo "$RUNNER_TEMP/lens/node_modules/.bin" >> "$GITHUB_PATH"

      # Install what the benchmark needs here.

      - name: Measure
        run: |
          # The history gives the verdict here. If nothing was measured, `history add` fails.
          hotpath-lens run --benchmark "$BENCHMARK" --against HEAD^ || true
          hotpath-lens history add ".hotpath/$BENCHMARK/head" --benchmark "$BENCHMARK" --commit HEAD

      - name: Share the history
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          hotpath-lens history push
          hotpath-lens history pull

      - name: Check the history
        env:
          # To accept the changes so far, set this repository variable to a later commit.
          SINCE: ${{ vars.HOTPATH_LENS_SINCE }}
        run: |
          hotpath-lens history show --benchmark "$BENCHMARK" --format html > "$RUNNER_TEMP/history.html"
          hotpath-lens history show --benchmark "$BENCHMARK" --check ${SINCE:+--since "$SINCE"}

      - name: Upload the charts
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: history-${{ env.BENCHMARK }}
          path: ${{ runner.temp }}/history.html
