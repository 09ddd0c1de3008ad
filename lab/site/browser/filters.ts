// Filters the matrix and the comparison, with the choices kept in the URL. A classic script, so that it loads from disk too.
(() => {
  const form = document.querySelector<HTMLFormElement>('form[data-filters]');
  if (!form) return;

  function all<T extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): T[] {
    return [...within.querySelectorAll<T>(selector)];
  }

  function say(name: string, text: string | number): void {
    for (const element of all(`[data-say="${name}"]`)) element.textContent = String(text);
  }

  const boxes = all<HTMLInputElement>('input[name=client]', form);
  const fields = all<HTMLInputElement>('[name]:not([name=client])', form);

  function restore(): void {
    const query = new URLSearchParams(location.search);
    const clients = query.has('client') ? query.getAll('client').join(',').split(',') : undefined;
    for (const box of boxes) box.checked = clients?.includes(box.value) ?? box.defaultChecked;
    const unknown = clients?.filter((id) => id && !boxes.some(({ value }) => value === id)) ?? [];
    for (const notice of all('[data-when-unknown]')) {
      notice.hidden = unknown.length === 0;
      notice.textContent = `Nothing is known of ${unknown.join(', ')}, so this page leaves ${unknown.length === 1 ? 'it' : 'them'} out.`;
    }
    for (const field of fields) {
      const given = query.get(field.name) ?? '';
      if (field.type === 'checkbox') field.checked = given === field.value;
      else field.value = given;
      if (field instanceof HTMLSelectElement && field.selectedIndex === -1) field.selectedIndex = 0;
    }
  }

  function choices(): URLSearchParams {
    const set = fields.filter((field) => (field.type === 'checkbox' ? field.checked : field.value));
    return new URLSearchParams(set.map(({ name, value }) => [name, value]));
  }

  function filterRow(row: HTMLElement, shown: boolean[], query: URLSearchParams): boolean {
    const allows = (name: string, { dataset }: HTMLElement): boolean =>
      dataset[name] === (query.get(name) ?? dataset[name]);
    let matches = false;
    for (const [index, cell] of all('td', row).entries()) {
      cell.hidden = !shown[index];
      if (cell.hidden) continue;
      const results = all('[data-transport]', cell);
      for (const result of results) result.hidden = !(allows('transport', result) && allows('protocol', result));
      const left = results.filter(({ hidden }) => !hidden);
      const [empty] = all('[data-status=untested]:not([data-transport])', cell);
      if (empty) empty.hidden = left.length > 0;
      const narrowed = query.has('transport') || query.has('protocol');
      const counts = ({ dataset }: HTMLElement): boolean =>
        !narrowed || query.has('status') || dataset.status !== 'untested';
      matches ||= (left.length > 0 || !empty ? left : [empty]).some((each) => counts(each) && allows('status', each));
    }
    const words = (query.get('q') ?? '').toLowerCase().split(/\s+/);
    const text = row.dataset.search ?? '';
    return matches && allows('group', row) && words.every((word) => text.includes(word));
  }

  function filterMatrix(clients: string[], query: URLSearchParams): void {
    const shown = all('thead th[data-client]').map((heading) => {
      const { client = '', earlier, unusual } = heading.dataset;
      heading.hidden =
        !clients.includes(client) ||
        Boolean(earlier && !query.has('versions')) ||
        Boolean(unusual && !query.has('profiles'));
      return !heading.hidden;
    });
    let count = 0;
    for (const group of all('.matrix tbody')) {
      const rows = all('tr[data-group]', group);
      for (const row of rows) row.hidden = !filterRow(row, shown, query);
      const left = rows.filter(({ hidden }) => !hidden).length;
      group.hidden = left === 0;
      count += left;
      for (const heading of all<HTMLTableCellElement>('th[colspan]', group))
        heading.colSpan = shown.filter(Boolean).length + 1;
    }
    say('features', `${count} feature${count === 1 ? '' : 's'}`);
    for (const notice of all('[data-when-empty]')) notice.hidden = count > 0;
    fitMatrix();
  }

  /** A table that fits scrolls with the page. A wider one scrolls in its own frame, where its headings still stick. */
  function fitMatrix(): void {
    for (const frame of all('.frame'))
      frame.classList.toggle('fits', (frame.firstElementChild?.scrollWidth ?? 0) <= frame.offsetWidth);
  }

  function filterComparison(clients: string[]): void {
    for (const element of all('main li[data-client]')) element.hidden = !clients.includes(element.dataset.client ?? '');
    const blocked = ({ dataset }: HTMLElement): boolean =>
      clients.some((id) => dataset.blockers?.split(' ').includes(id));
    for (const row of all('[data-safe]'))
      row.hidden = clients.length === 0 || blocked(row) === (row.dataset.safe === 'true');
    for (const group of all('[data-safe-group]')) group.hidden = all('[data-safe]:not([hidden])', group).length === 0;
    for (const row of all('[data-limit]')) {
      const [tightest] = all('li[data-value]:not([hidden])', row);
      for (const value of all('[data-tightest]', row)) value.textContent = tightest?.dataset.value ?? 'Unknown';
      for (const doubt of all('[data-doubt]', row))
        doubt.hidden = !tightest || all('li[data-unsure]:not([hidden])', row).length === 0;
    }
    say('safe', all('[data-safe=true]:not([hidden])').length);
    say('unsafe', all('[data-safe=false]:not([hidden])').length);
  }

  function apply(): void {
    const query = choices();
    const clients = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    say('clients', `${clients.length} client${clients.length === 1 ? '' : 's'}`);
    if (form?.dataset.filters === 'matrix') filterMatrix(clients, query);
    else filterComparison(clients);
    if (boxes.some((box) => box.checked !== box.defaultChecked)) query.set('client', clients.join(','));
    const search = query.size > 0 ? `?${query.toString().replaceAll('%2C', ',')}` : '';
    history.replaceState(null, '', `${location.pathname}${search}${location.hash}`);
  }

  form.addEventListener('input', apply);
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('reset', () => setTimeout(apply));
  for (const button of all('button[data-pick]', form)) {
    button.addEventListener('click', () => {
      const group = button.closest('fieldset') ?? form;
      for (const box of boxes) box.checked = button.dataset.pick !== 'none' && group.contains(box);
      apply();
    });
  }
  for (const menu of all<HTMLDetailsElement>('details.menu', form)) {
    addEventListener('click', ({ target }) => menu.contains(target as Node) || menu.removeAttribute('open'));
    addEventListener('keydown', ({ key }) => key === 'Escape' && menu.removeAttribute('open'));
  }
  addEventListener('resize', fitMatrix);
  form.hidden = false;
  restore();
  apply();
})();
