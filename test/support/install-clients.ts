import { installation } from '../../lab/drivers/installation.ts';
import { defaults, loadClient } from '../../lab/drivers/load.ts';

/** Installs the core clients once, so that no test's time limit includes a download. */
export default async function setup() {
  await Promise.all(
    defaults()
      .clients.map((id) => loadClient(id))
      .map((client) => installation(client, client.driver.install.version)),
  );
}
