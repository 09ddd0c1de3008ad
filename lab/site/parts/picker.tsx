import type { Element } from '../../report/html/document.tsx';
import { groupBy } from '../../util/collections.ts';
import { KINDS, type SiteClient } from '../clients.ts';

/** A box for each client, by kind. */
export function ClientPicker({ clients, chosen }: { clients: SiteClient[]; chosen: SiteClient[] }): Element {
  return (
    <div class="picker">
      {[...groupBy(clients, ({ kind }) => kind)].map(([kind, members]) => (
        <fieldset>
          <legend>
            {KINDS[kind]}{' '}
            <button type="button" data-pick="these" aria-label={`Only ${KINDS[kind]}`}>
              only
            </button>
          </legend>
          {members.map((client) => (
            <label>
              <input type="checkbox" name="client" value={client.id} checked={chosen.includes(client)} /> {client.name}{' '}
              <small class="quiet">{client.columns[0].version}</small>
            </label>
          ))}
        </fieldset>
      ))}
      <p class="picks">
        <button type="button" data-pick="these">
          All clients
        </button>{' '}
        <button type="button" data-pick="none">
          None
        </button>
      </p>
    </div>
  );
}
