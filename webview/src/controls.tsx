// The only file that imports the toolkit: it is archived, so it must stay easy to replace.
import {
  type Dropdown as DropdownElement,
  provideVSCodeDesignSystem,
  type TextField as TextFieldElement,
  vsCodeButton,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import type { ComponentChildren, HTMLAttributes } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Choice, Step } from '../../server/src/protocol/panel';
import { send } from './host';
import { Icon } from './icon';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeDropdown(), vsCodeOption(), vsCodeTextField());

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements {
      'vscode-button': HTMLAttributes<HTMLElement> & { appearance: string };
      'vscode-dropdown': HTMLAttributes<DropdownElement>;
      'vscode-option': HTMLAttributes<HTMLElement> & { value: string; defaultSelected: boolean };
      'vscode-text-field': HTMLAttributes<TextFieldElement> & { value: string; placeholder: string };
    }
  }
}

interface ButtonProps {
  readonly primary?: boolean;
  readonly onClick: (event: MouseEvent) => void;
  readonly children: ComponentChildren;
}

function Button({ primary, onClick, children }: ButtonProps) {
  return (
    <vscode-button appearance={primary ? 'primary' : 'secondary'} onClick={onClick}>
      {children}
    </vscode-button>
  );
}

interface TextFieldProps {
  readonly id: string;
  readonly label: string;
  readonly placeholder: string;
  readonly value: string;
  readonly onInput: (value: string) => void;
  readonly onKeyDown?: (event: KeyboardEvent) => void;
}

export function TextField({ label, onInput, ...rest }: TextFieldProps) {
  const field = useRef<TextFieldElement>(null);
  // The toolkit copies the label to its outer element, where it is not allowed, as that has no role.
  useLayoutEffect(() => field.current?.removeAttribute('aria-label'), []);
  return (
    <vscode-text-field ref={field} {...rest} onInput={(event) => onInput(event.currentTarget.value)}>
      {label}
    </vscode-text-field>
  );
}

interface DropdownProps<Id extends string> {
  readonly label: string;
  readonly choices: readonly (Choice<Id> & { readonly icon?: ComponentChildren })[];
  readonly value: Id;
  readonly onChange: (value: Id) => void;
}

export function Dropdown<Id extends string>({ label, choices, value, onChange }: DropdownProps<Id>) {
  const dropdown = useRef<DropdownElement>(null);
  // The toolkit learns of new options a moment after they are drawn, and then picks one by itself.
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => {
      if (dropdown.current) dropdown.current.value = value;
    });
    return () => cancelAnimationFrame(frame);
  });
  function changed(): void {
    const chosen = choices.find(({ id }) => id === dropdown.current?.value);
    if (chosen && chosen.id !== value) onChange(chosen.id);
  }
  return (
    <vscode-dropdown ref={dropdown} aria-label={label} onChange={changed}>
      {choices.map((choice) => (
        <vscode-option key={`${choice.id} ${choice.label}`} value={choice.id} defaultSelected={choice.id === value}>
          {choice.icon && <span slot="start">{choice.icon}</span>}
          {choice.label}
        </vscode-option>
      ))}
    </vscode-dropdown>
  );
}

interface DisclosureProps {
  readonly open: boolean;
  readonly onToggle: () => void;
  readonly children: string;
}

export function Disclosure({ open, onToggle, children }: DisclosureProps) {
  return (
    <button type="button" class="disclosure" aria-expanded={open} onClick={onToggle}>
      <Icon shape={open ? 'open' : 'closed'} />
      {children}
    </button>
  );
}

export function StepButton({ id, label, primary }: Choice<Step> & { readonly primary?: boolean }) {
  return (
    <Button primary={primary} onClick={singleClick(() => send({ type: 'step', step: id }))}>
      {label}
    </Button>
  );
}

export function ActionLink({ onClick, children }: Omit<ButtonProps, 'primary'>) {
  return (
    <button type="button" class="link" onClick={singleClick(onClick)}>
      {children}
    </button>
  );
}

/** For a control that edits or runs something: the second click of a double-click was aimed at what was there before. */
export function singleClick(handler: (event: MouseEvent) => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) handler(event);
  };
}
