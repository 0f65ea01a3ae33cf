// Without a file here, Vitest would take the configuration of a folder above.
export default {};
