export const WINDOWS = process.platform === 'win32';
export const LINUX = process.platform === 'linux';
