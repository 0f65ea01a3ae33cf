import { isDependency } from '../source/reported-path';
import type { Frame } from './model';

const INSTALLED =
  /(?:^|\/)(?:node_modules|vendor|(?:site|dist)-packages|lib\/python[\d.]+t?|pkg\/mod|\.rustup|sysdeps)\/|^(?:node:|<|\/usr\/(?:include|lib|local\/go)\/|\/rust\/deps\/)/;

/** Whether a path is plainly a library's or a toolchain's. Other paths may be too. */
export function isLibraryFile(file: string): boolean {
  return isDependency(file) || INSTALLED.test(file.replaceAll('\\', '/'));
}

/** The words of a symbol, outermost first, without its type arguments, parameters, hash or closures. */
export function symbolParts(symbol: string): string[] {
  let name = symbol
    .replace(/^<(?:impl )?&?([\w:]+)(?:<.*?>)?(?: as .*?)?>::/, '$1::')
    .replace(/\.\(\*?(\w+)(?:\[.*?\])?\)/, '.$1');
  for (let before = ''; name !== before; ) {
    before = name;
    name = name.replace(/<[^<>]*>|\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, '');
  }
  const made = /^(?:h[0-9a-f]{16}|func\d+|\d+|_|constprop|isra|part|cold|llvm|const)$/;
  return (name.match(/[\p{L}\p{N}_$]+/gu) ?? []).filter((part) => !made.test(part));
}

/** A function's own name, as source text has it. */
export function shortName(symbol: string): string {
  return /^\w+$/.test(symbol) ? symbol : (symbolParts(symbol).at(-1) ?? '');
}

/** Profilers put an address or a placeholder where they know no symbol. */
export function isNameless({ name }: Frame): boolean {
  return /^(?:0x[0-9a-f]+(?:'\d+)?|\?+|\[.*\]|\(below main\)|UnknownInlinedFun|)$/i.test(name);
}
