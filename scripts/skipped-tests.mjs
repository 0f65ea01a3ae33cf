// A vitest reporter. A green run must not be taken for a whole one, so it ends by saying what did not run, and why.
import { relative } from 'node:path';
import { missingEditorTools } from './tools.mjs';

export default class SkippedTests {
  /** @param {readonly import('vitest/node').TestModule[]} modules */
  onTestRunEnd(modules) {
    /** @type {Map<string, string[]>} */
    const byReason = new Map();
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      const result = test.result();
      const reason = (result.state === 'skipped' && result.note) || 'No reason was given.';
      const name = `${relative('.', test.module.moduleId)}: ${test.fullName}`;
      byReason.set(reason, [...(byReason.get(reason) ?? []), name]);
    }
    const editor = missingEditorTools();
    if (editor) byReason.set(editor, ['test/editor/']);
    byReason.set('They install real tools. Run them with `npm run test:tools`.', ['test/real-tools/']);
    console.log('Skipped:');
    for (const [reason, names] of byReason) console.log(`${names.map((name) => `  ${name}\n`).join('')}    ${reason}`);
  }
}
