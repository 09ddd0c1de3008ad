// Loaded before a command, to print the most memory that it held.
process.on('exit', () => process.stderr.write(`\npeak ${process.resourceUsage().maxRSS} KiB\n`));
