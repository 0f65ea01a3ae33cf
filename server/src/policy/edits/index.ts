export { setBenchmarkPaths } from './benchmarks';
export { addBudget, budgetObstacle, setCountBound, setLimit } from './budgets';
export { applyChanges, type Editable, type TextChange } from './change';
export { setKey } from './keys';
export {
  addIgnores,
  addSectionIgnoring,
  addToList,
  type IgnoreScope,
  ignoreObstacle,
  removeFromList,
  removeIgnores,
} from './lists';
export { setOwnThreshold, setThreshold } from './overrides';
