// The operator's console: live updates, copy buttons, and a screenshot that can be pasted.
(() => {
  const PICTURE_WIDTH = 1600;
  const one = <T extends HTMLElement>(selector: string): T | null => document.querySelector<T>(selector);

  document.addEventListener('click', async ({ target }) => {
    if (!(target instanceof HTMLElement) || target.dataset.copy === undefined) return;
    const copied = await navigator.clipboard.writeText(target.dataset.copy).then(
      () => true,
      () => false,
    );
    if (!copied) getSelection()?.selectAllChildren(target.previousElementSibling as Element);
    target.textContent = copied ? 'Copied' : 'Selected';
    setTimeout(() => target.replaceChildren('Copy'), 1500);
  });

  const shown = new Map<string, string>();
  const live = new EventSource('live');
  live.onerror = () => setTimeout(() => one('#lost')?.toggleAttribute('hidden', live.readyState === live.OPEN), 500);
  live.onmessage = ({ data }) => {
    const { attempt, parts } = JSON.parse(data) as { attempt: string; parts: Record<string, string> };
    one('#lost')?.toggleAttribute('hidden', true);
    // Another page has moved the manual session on, or this one is about to be replaced.
    if (attempt !== (one<HTMLInputElement>('#form [name=attempt]')?.value ?? '')) {
      setTimeout(() => location.assign('.'), 3000);
      return;
    }
    for (const [id, html] of Object.entries(parts)) {
      const element = one(`#live-${id}`);
      if (element && shown.get(id) !== html) element.innerHTML = html;
      shown.set(id, html);
    }
  };

  // The browser's error page would take the place of what was typed.
  document.addEventListener('submit', (event) => {
    if (one('#lost')?.hidden !== false) return;
    event.preventDefault();
    one('#lost')?.scrollIntoView();
  });

  const field = one<HTMLInputElement>('[name=screenshot]');
  const picker = one<HTMLInputElement>('#picture');
  if (!field || !picker) return;

  // What was typed outlasts a reload, and a visit to another case.
  const attempt = one<HTMLInputElement>('#form [name=attempt]')?.value;
  const keep = ({ name, value }: HTMLInputElement | HTMLTextAreaElement): void => {
    try {
      sessionStorage.removeItem(`${attempt} ${name}`);
      sessionStorage.setItem(`${attempt} ${name}`, value);
    } catch {
      // It is too large to keep, and is still in the form.
    }
  };
  for (const each of [field, ...document.querySelectorAll<HTMLTextAreaElement>('#form textarea')]) {
    each.value = sessionStorage.getItem(`${attempt} ${each.name}`) ?? each.value;
    each.addEventListener('input', () => keep(each));
  }
  const closed = new URLSearchParams(location.search).get('last');
  if (closed && one('#last')) sessionStorage.removeItem(`${closed} screenshot`);

  const show = (picture: string): void => {
    field.value = picture;
    keep(field);
    one('#preview')?.toggleAttribute('hidden', picture === '');
    if (picture) one('#preview img')?.setAttribute('src', picture);
  };

  // Drawing it anew makes a PNG of any image, and leaves its metadata behind.
  const take = async (file: File | undefined): Promise<void> => {
    const image = file && (await createImageBitmap(file).catch(() => undefined));
    if (!image) {
      picker.value = '';
      if (file) alert('That file is not an image that this browser can open.');
      return;
    }
    const canvas = document.createElement('canvas');
    canvas.width = Math.min(image.width, PICTURE_WIDTH);
    canvas.height = Math.ceil((image.height * canvas.width) / image.width);
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
    show(canvas.toDataURL('image/png'));
  };

  show(field.value);
  picker.addEventListener('change', () => take(picker.files?.[0]));
  document.addEventListener('paste', ({ clipboardData }) => {
    if (!clipboardData?.types.includes('text/plain')) void take(clipboardData?.files[0]);
  });
  one('#unpick')?.addEventListener('click', () => {
    picker.value = '';
    show('');
  });
})();
