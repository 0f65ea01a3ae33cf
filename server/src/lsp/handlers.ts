// Loaded on the first request, so that the first diagnostics of a policy do not wait for it.
export { policyActions } from './policy/actions';
export { policyCompletion } from './policy/completion';
export { policyDefinition } from './policy/definition';
export { policyHints, policyLenses } from './policy/effects';
export { policyHover } from './policy/hover';
export { policyFolds, policySymbols } from './policy/outline';
export { adjacentFinding } from './requests/adjacent-finding';
export { answer } from './requests/answer';
export { benchmarkEntry } from './requests/benchmark-entry';
export { benchmarkNames } from './requests/benchmark-names';
export { openResults, savedBaselines } from './requests/open-results';
export { starter } from './requests/starter';
export { sourceActions } from './source/actions';
export { sourceHover } from './source/hover';
export { sourceMarks } from './source/marks';
