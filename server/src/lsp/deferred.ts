// All that a policy's first diagnostics can do without. It is a bundle of its own: reach it by `import()` alone.

export { findNestedRoots } from '../workspace/root';
export { act } from './panel/act';
export { detailOf } from './panel/detail';
export { viewOf } from './panel/view';
export { policyActions } from './policy/actions';
export { policyCompletion } from './policy/completion';
export { policyHints, policyLenses } from './policy/effects';
export { policyDefinition, policyFolds, policyHover, policySymbols } from './policy/navigation';
export { inferredDiagnostics } from './problems/inferred';
export { adjacentFinding } from './requests/adjacent-finding';
export { answer } from './requests/answer';
export { benchmarkEntry } from './requests/benchmark-entry';
export { benchmarkNames } from './requests/benchmark-names';
export { openResults, savedBaselines } from './requests/open-results';
export { starter } from './requests/starter';
export { sourceActions } from './source/actions';
export { sourceHover } from './source/hover';
export { sourceMarks } from './source/marks';
export { projectMaker } from './state/project-maker';
export { statusOf } from './status';
