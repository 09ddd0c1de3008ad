# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: Playwright MCP
homepage: https://github.com/microsoft/playwright-mcp
install: { npm: "@playwright/mcp", version: 0.0.86 }
args: [--headless, --isolated, --executable-path, "{{chromium}}"]
asRoot: { args: [--no-sandbox] }
suite: browser
