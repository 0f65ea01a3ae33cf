/** What our own client passes as `initializationOptions`. Other clients need pass nothing. */
export interface InitializationOptions {
  /** The client has the commands of `commands.ts`, and wants the status. */
  readonly clientCommands?: boolean;
  /** Workspace Trust, without which git is not run. A client that says nothing is trusted. */
  readonly trusted?: boolean;
  /** The `hotpathLens` section of the settings, so that the first diagnostics already follow them. */
  readonly settings?: unknown;
}

/** Client to server, when trust is granted later. */
export const TRUST = 'hotpathLens/trust';
export interface TrustParams {
  readonly trusted: boolean;
}
