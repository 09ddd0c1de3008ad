# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: Chrome DevTools MCP
homepage: https://github.com/ChromeDevTools/chrome-devtools-mcp
install: { npm: chrome-devtools-mcp, version: 1.13.0 }
args: [--headless, --isolated, --no-usage-statistics, --executablePath, "{{chromium}}"]
asRoot: { args: [--chromeArg=--no-sandbox] }
suite: browser
hints:
  # The page that a fresh browser opens with. Asking for it would start the browser outside the timed task.
  "*": { with: { pageId: 1 } }
