import { html } from 'hono/html';
import type { JsonObject } from '../protocol/json.ts';

/** What a person sees. It posts the same request back, with their decision. */
export function consentPage(params: JsonObject, redirectUri: string): string {
  const { host, protocol } = new URL(redirectUri);
  const fields = Object.entries(params).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${String(value)}">`,
  );
  return String(html`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Sign in to the test server</title>
<style>main { max-width: 32rem; margin: 3rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
button { padding: 0.5rem 1.2rem; font: inherit }</style>
<main>
<h1>Sign in to the test server</h1>
<p>The client <b>${String(params.client_id)}</b> asks for ${params.scope ? html`the scopes <b>${String(params.scope)}</b>` : 'access'}.
You will be sent back to <b>${host || protocol}</b>.</p>
<p>This is mcp-lab's own server. It has no accounts, and holds nothing of yours.</p>
<form method="post" action="?">${fields}
<button name="decision" value="allow">Allow</button> <button name="decision" value="deny">Deny</button>
</form>
</main>
</html>`);
}
