// A result is current while these hashes are what they were when it ran.
import type { Driver } from '../../clients/_shared/driver.ts';
import { DIALECTS } from '../model/dialects/index.ts';
import { digestOf } from '../util/digest.ts';
import { originOf } from './cache.ts';
import { codeIn } from './code/index.ts';

function driverHashOf(folder: string | undefined, driver: Driver): string {
  const { install, entry, files, programs, model, args, env, promptCommand, callTimeoutEnv, reportedError } = driver;
  return digestOf({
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
    },
    dialect: DIALECTS.find(({ name }) => name === model?.dialect)?.revision,
    code: codeIn(folder, /^host\./),
  });
}

/** Covers how a client signs in, apart from its driver hash, so that a change to one leaves the other's results alone. */
function loginHashOf(folder: string | undefined, { login }: Driver): string | undefined {
  return (
    login &&
    digestOf({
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
