// The Inspector's forms and dialogs, filled in with the least that a willing user would.
import type { Locator, Page } from 'playwright-core';
import { SAMPLING_ANSWER } from '../_shared/host-answers.ts';

export async function fillFields(form: Locator, values: Record<string, unknown>): Promise<void> {
  for (const [name, value] of Object.entries(values)) {
    const field = form.getByRole('textbox', { name, exact: true });
    await field.fill(String(value));
    if ((await field.inputValue()) !== value) throw new Error(`The field ${name} did not take its value.`);
  }
}

/** The form has no way to say null, and tells false and "" from no value only once they are touched. */
export async function fillArguments(form: Locator, values: Record<string, unknown>): Promise<void> {
  const isLine = (value: unknown): boolean => typeof value === 'string' && /^[^\r\n]+$/.test(value);
  if (Object.values(values).every(isLine)) return fillFields(form, values);
  await form.getByRole('switch', { name: 'Edit as JSON' }).first().press('Space');
  await form.locator('.ace_editor textarea').press('ControlOrMeta+a');
  await form.page().keyboard.insertText(JSON.stringify(values));
}

/** Only the required fields, so that any default in the answer is the client's doing. */
async function fillRequired(dialog: Locator, submit: Locator): Promise<void> {
  const page = dialog.page();
  const fields = dialog.locator('.mantine-InputWrapper-root').filter({ has: page.locator('label[data-required]') });
  for (const field of await fields.all()) {
    const input = field.locator('input:not([type="hidden"])').first();
    if ((await input.getAttribute('aria-haspopup')) === 'listbox') {
      await field.locator('.mantine-Input-input').click();
      await page
        .locator(`[id="${await input.getAttribute('aria-controls')}"]`)
        .getByRole('option')
        .first()
        .click();
      await input.blur();
    } else if (!(await input.inputValue())) await input.fill((await input.getAttribute('inputmode')) ? '1' : 'text');
  }
  // A checkbox does not show that it is required.
  for (const box of await dialog.getByRole('checkbox').all()) if (await submit.isDisabled()) await box.check();
}

/** Accepts the request of the server that the page is showing, and says whether there was one. */
export async function answerDialog(page: Page): Promise<boolean> {
  const dialog = page.getByRole('dialog');
  const button = (name: string): Locator => dialog.getByRole('button', { name, exact: true });
  const names = /^(Send Response|Submit|Copy URL)$/;
  const [action] = await dialog.getByRole('button', { name: names }).allInnerTexts();
  if (action === undefined) {
    // One that is closing is empty. Any other, left unanswered, would look like the client's failure.
    await dialog.filter({ hasNot: page.getByRole('button', { name: names }) }).waitFor({ state: 'hidden' });
    return false;
  }
  const pressed = await button(action).elementHandle();
  if (action === 'Send Response') await dialog.locator('textarea:visible').fill(SAMPLING_ANSWER.content.text);
  if (action === 'Submit') await fillRequired(dialog, button(action));
  await button(action).click();
  // The address is nobody's, so it is not opened.
  if (action === 'Copy URL') await button("I've completed it").click();
  await pressed?.waitForElementState('hidden');
  return true;
}
