/** What the command line sends to the editor that started it, as each step of a measurement begins. */
export interface StepMessage {
  readonly step: string;
}
