import bash from 'highlight.js/lib/languages/bash';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import go from 'highlight.js/lib/languages/go';
import java from 'highlight.js/lib/languages/java';
import python from 'highlight.js/lib/languages/python';
import rust from 'highlight.js/lib/languages/rust';
import typescript from 'highlight.js/lib/languages/typescript';
import { createLowlight } from 'lowlight';
import { useMemo } from 'preact/hooks';
import type { Excerpt } from '../../../server/src/protocol/panel';

const lowlight = createLowlight({ bash, cpp, csharp, go, java, python, rust, typescript });
lowlight.registerAlias({ typescript: ['js', 'jsx', 'mjs', 'cjs'], cpp: ['c'] });

interface Token {
  readonly text: string;
  /** Such as `hljs-keyword`. Plain text has none. */
  readonly style?: string;
}

type SyntaxNode = ReturnType<typeof lowlight.highlight>['children'][number];

/** The tokens of each line. The lines are read together, since a string or a comment can span several. */
function highlight(lines: readonly string[], extension: string): Token[][] {
  if (!lowlight.registered(extension)) return lines.map((text) => [{ text }]);
  const highlighted: Token[][] = [[]];
  function visit(node: SyntaxNode, style?: string): void {
    if (node.type === 'element') {
      for (const child of node.children) visit(child, [node.properties.className].flat().join(' '));
    } else if (node.type === 'text') {
      for (const [index, text] of node.value.split('\n').entries()) {
        if (index > 0) highlighted.push([]);
        if (text) highlighted.at(-1)?.push({ text, style });
      }
    }
  }
  for (const node of lowlight.highlight(extension, lines.join('\n')).children) visit(node);
  return highlighted;
}

export function ExcerptView({ excerpt, onOpen }: { readonly excerpt: Excerpt; readonly onOpen: () => void }) {
  const { place, note, firstLine, nameLine, lines, extension, cut } = excerpt;
  const highlighted = useMemo(() => highlight(lines, extension), [lines.join('\n'), extension]);
  return (
    <>
      <p>
        <button type="button" class="link" onClick={onOpen}>
          {place}
        </button>{' '}
        {note}
      </p>
      <pre class="excerpt">
        {highlighted.map((tokens, index) => (
          <span key={index} class={firstLine + index === nameLine ? 'line named' : 'line'}>
            <span class="number" aria-hidden="true">
              {firstLine + index}
            </span>
            <span class="code" style={{ '--indent': `${indentOf(lines[index] ?? '')}ch` }}>
              {tokens.map(({ text, style }, at) => (
                <span key={at} class={style}>
                  {text}
                </span>
              ))}
            </span>
          </span>
        ))}
        {cut && (
          <span class="line">
            <span class="number">…</span>
          </span>
        )}
      </pre>
    </>
  );
}

/** A line that wraps goes on below its own start, so that the code keeps its shape in a narrow panel. */
function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
