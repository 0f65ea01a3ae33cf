// esbuild gathers imported style sheets into dist/webview.css, or gives the text of one that is imported as text.
declare module '*.css' {
  const text: string;
  export default text;
}
