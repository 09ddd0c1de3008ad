# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Codex CLI
homepage: https://github.com/openai/codex
kind: agent
install: { npm: "@openai/codex", version: 0.177.3 }
programs:
  - ["{{node}}", "{{packages}}/@openai/codex/bin/codex.js"]
version: { args: [--version], pattern: '^codex-cli (\S+)' }
transports: [stdio, http]
model: { dialect: openai-responses, name: lab-model }
files:
  home/.codex/config.toml:
    model: "{{model.name}}"
    model_provider: lab
    check_for_update_on_startup: false
    analytics: { enabled: false }
    features: { plugins: false }
    model_providers:
      lab:
        name: lab
        base_url: "{{model.url}}/v1"
        wire_api: responses
        env_key: OPENAI_API_KEY
        request_max_retries: 0
        stream_max_retries: 0
    mcp_servers:
      "{{server}}":
        command: "{{command}}"
        args: "{{args}}"
        env: "{{env}}"
        url: "{{url}}"
        http_headers: "{{headers}}"
        tool_timeout_sec: "{{callTimeoutSeconds}}"
        required: true
        default_tools_approval_mode: approve
args: [exec, --skip-git-repo-check, --ephemeral, "{{prompt}}"]
env:
  OPENAI_API_KEY: "{{model.key}}"
reportedError: required MCP servers failed to initialize
settings:
  model: An unknown name, so that tools are declared directly. The default model uses code mode, where our script would choose what the model sees.
  required: The first turn waits for the server.
  default_tools_approval_mode: The fixture's tools are approved beforehand.
  analytics, plugins, check_for_update_on_startup: Off, since there is no network.
  request_max_retries, stream_max_retries: No retries of a model request.
  --skip-git-repo-check, --ephemeral: It runs outside a repository, and the conversation is not saved.
profiles:
  tool-search:
    about: A model for which MCP tools are found by search.
    model: gpt-5.5
    cases: [tools/call, tools/description*, tools/many, results/size, lifecycle/instructions*, schema/!(no-remote-ref)]
  code-mode:
    about: A model that calls tools from a script. The script is the lab's, so only the call itself is judged.
    model: gpt-6.2-sol
    cases: [tools/call]
  stateless:
    about: The switch that lets it speak 2026-07-28.
    files: { home/.codex/config.toml: { features: { mcp_2026_07_28: true } } }
    cases: [tools/call, version/*, requests/*, http/*-header*]
login:
  args: [mcp, login, "{{server}}"]
  files:
    home/.codex/config.toml:
      mcp_oauth_credentials_store: file
      mcp_servers:
        "{{server}}":
          oauth: { client_id: "{{oauth.clientId}}", client_secret: "{{oauth.clientSecret}}" }
  settings:
    login: codex mcp login is run first, and again where a challenge ends the conversation.
    mcp_oauth_credentials_store: Tokens are kept in a file, not in the system's keyring.
notOffered:
  - cases: [requests/elicitation-*]
    reason: Elicitation is a dialog of the interactive screen; exec cancels every request.
    source: https://github.com/openai/codex/blob/main/codex-rs/exec/src/lib.rs
  - cases: [results/audio]
    reason: The one bundled model that takes audio works only in code mode, where the lab's script would choose what it sees.
    source: https://github.com/openai/codex/blob/main/codex-rs/models-manager/models.json
