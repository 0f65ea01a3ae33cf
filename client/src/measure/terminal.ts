import { EventEmitter, type Terminal, ThemeIcon, window } from 'vscode';

const CONTROL_C = '\x03';

/** A terminal that shows output and has no shell behind it. */
export class OutputTerminal {
  readonly #written = new EventEmitter<string>();
  readonly #terminal: Terminal;
  /** VS Code drops what is written before the terminal opens. */
  #waiting: string[] | undefined = [];

  constructor(name: string, onCancel: () => void) {
    this.#terminal = window.createTerminal({
      name,
      iconPath: new ThemeIcon('pulse'),
      isTransient: true,
      pty: {
        onDidWrite: this.#written.event,
        open: () => {
          this.#written.fire(this.#waiting?.join('') ?? '');
          this.#waiting = undefined;
        },
        close: onCancel,
        handleInput: (keys: string) => keys.includes(CONTROL_C) && onCancel(),
      },
    });
    this.#terminal.show(true);
  }

  write(text: string): void {
    const lines = text.replace(/\r?\n/g, '\r\n');
    if (this.#waiting) this.#waiting.push(lines);
    else this.#written.fire(lines);
  }

  dispose(): void {
    this.#terminal.dispose();
    this.#written.dispose();
  }
}
