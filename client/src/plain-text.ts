// VS Code reads markup in notifications and labels. Names from results and policies must stay text there.

/** A notification turns `[text](command:...)` into a link that runs the command. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

/** A label draws `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200b(');
}
