import type { Node } from 'web-tree-sitter';
import { csharpOutline } from './csharp';
import type { Definition } from './definition';
import { javaOutline } from './java';
import { pythonOutline } from './python';
import { rustOutline } from './rust/outline';
import type { Parse } from './syntax';

interface LanguageSpec {
  readonly files: RegExp;
  /** The name of a file's tree-sitter grammar, which scripts/build.mjs copies. Without one, locators scan the text. */
  readonly grammar?: string | ((path: string) => string);
  /** Its functions, methods and classes. */
  readonly outline?: (root: Node, text: string, parse: Parse) => Definition[];
}

export type Language = 'rust' | 'csharp' | 'python' | 'javascript' | 'go' | 'java' | 'cpp';

export const LANGUAGES: Readonly<Record<Language, LanguageSpec>> = {
  rust: { files: /\.rs$/, grammar: 'rust', outline: rustOutline },
  csharp: { files: /\.cs$/, grammar: 'c-sharp', outline: csharpOutline },
  python: { files: /\.py$/, grammar: 'python', outline: pythonOutline },
  javascript: { files: /\.[cm]?[jt]sx?$/, grammar: (path) => (path.endsWith('ts') ? 'typescript' : 'javascript') },
  go: { files: /_test\.go$/, grammar: 'go' },
  java: { files: /\.java$/, grammar: 'java', outline: javaOutline },
  cpp: { files: /\.(?:cc|cpp|cxx|cu|h|hh|hpp)$/ },
};

const NAMES = Object.keys(LANGUAGES) as Language[];

export function languageOf(path: string): Language | undefined {
  return NAMES.find((language) => LANGUAGES[language].files.test(path));
}
