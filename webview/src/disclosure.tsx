import { Icon } from './icon';

interface Props {
  readonly open: boolean;
  readonly onToggle: () => void;
  readonly children: string;
}

export function Disclosure({ open, onToggle, children }: Props) {
  return (
    <button type="button" class="disclosure" aria-expanded={open} onClick={onToggle}>
      <Icon shape={open ? 'open' : 'closed'} />
      {children}
    </button>
  );
}
