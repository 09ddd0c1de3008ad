// A result is current while these hashes are what they were when it ran.
import type { Driver } from '../../clients/_shared/driver.ts';
import { SERVER_NAME } from '../model/context.ts';
import { DIALECTS } from '../model/dialects/index.ts';
import { digestOf } from '../util/digest.ts';
import { originOf } from './cache.ts';
import { codeIn } from './code/index.ts';
import { SERVER_KEY } from './template.ts';

/** A driver does the same in a test whether its files have the default server's name or the placeholder for it. */
function digestWithServerNamed(parts: object): string {
  return digestOf(JSON.parse(JSON.stringify(parts).replaceAll(`"${SERVER_KEY}":`, `"${SERVER_NAME}":`)));
}

function driverHashOf(folder: string | undefined, driver: Driver): string {
  const { install, entry, files, programs, model, args, env, promptCommand, callTimeoutEnv, reportedError } = driver;
  return digestWithServerNamed({
    run: {
      package: originOf(install).name,
      with: install.with,
      entry,
      files,
      programs,
      model,
      args,
      env,
      promptCommand,
      callTimeoutEnv,
      reportedError,
      surfaces:
        driver.surfaces &&
        Object.fromEntries(
          Object.entries(driver.surfaces).map(([name, own]) => [name, { ...own, settings: undefined }]),
        ),
    },
    dialect: DIALECTS.find(({ name }) => name === model?.dialect)?.revision,
    code: codeIn(folder, /^host\./),
  });
}

/** Covers how a client signs in, apart from its driver hash, so that a change to one leaves the other's results alone. */
function loginHashOf(folder: string | undefined, { login }: Driver): string | undefined {
  return (
    login &&
    digestWithServerNamed({
      login: { ...login, settings: undefined },
      code: codeIn(folder, /^sign.in\./),
    })
  );
}

/** `folder` is where its host is, for a driver that has one. */
export function hashesOf(
  folder: string | undefined,
  driver: Driver,
): { driverHash: string; loginHash: string | undefined } {
  return { driverHash: driverHashOf(folder, driver), loginHash: loginHashOf(folder, driver) };
}
