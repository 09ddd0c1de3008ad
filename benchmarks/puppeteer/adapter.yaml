# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: Puppeteer
homepage: https://github.com/modelcontextprotocol/servers-archived/tree/main/src/puppeteer
about: It has no snapshot tool, so the DOM is read with a script.
install: { npm: "@modelcontextprotocol/server-puppeteer", version: 2025.5.12 }
env:
  PUPPETEER_EXECUTABLE_PATH: "{{chromium}}"
  PUPPETEER_LAUNCH_OPTIONS: '{"headless": true}'
asRoot:
  env:
    PUPPETEER_LAUNCH_OPTIONS: '{"headless": true, "args": ["--no-sandbox"]}'
    ALLOW_DANGEROUS: "true"
suite: browser
