import { counted } from '../common/wording';
import { decodePolicy } from '../policy/file-kind';
import { escapeControls } from '../render/escape';
import { type Remark, type Validation, validate, validateFile } from '../service/validation';
import { requirePolicySize } from '../workspace/policy-file';
import type { FormatOptions } from './options';
import { print, printJson } from './output';

interface ValidateOptions extends FormatOptions {
  readonly benchmark?: string;
  readonly file?: string;
}

const STDIN = '-';

export async function validatePolicy(root: string, options: ValidateOptions): Promise<void> {
  const validation = await (options.file === STDIN
    ? validate(root, { label: STDIN }, readStandardInput)
    : validateFile(root, options));
  process.exitCode = validation.valid ? 0 : 1;
  if (options.format === 'json') printJson(validation);
  else print(asText(validation));
}

async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    requirePolicySize(size);
    chunks.push(chunk);
  }
  return decodePolicy(Buffer.concat(chunks));
}

function asText({ path, valid, problems, advice }: Validation): string {
  const lines = (kind: string, remarks: readonly Remark[]) =>
    remarks.map(
      ({ line, column, code, message }) => `${path}${line ? `:${line}:${column}` : ''}: ${kind}: ${message} [${code}]`,
    );
  const verdict = valid ? `${path} is valid.` : `${path} has ${counted(problems.length, 'problem')}.`;
  return `${[...lines('error', problems), ...lines('advice', advice), verdict].map(escapeControls).join('\n')}\n`;
}
