import { InputError } from '../common/input-error';

/** Well-formed content that is no result, such as a `package.json`. A search for results passes over it. */
export class UnrelatedFileError extends InputError {}

/** Content that broke before it showed its format. In a folder, only its name can tell whether it was meant as a result. */
export class UnrecognisedFileError extends InputError {}
