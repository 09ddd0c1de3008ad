// Whether a licence lets anyone install a package to try it out.
import { asArray, asString, dig, type JsonObject } from '../../../fixture-server/protocol/json.ts';

const FREE = String.raw`MIT(-0|-CMU)? ISC 0BSD BSD-[1-4]-Clause(-Patent|-Clear)? Apache-(1\.1|2\.0) [AL]?GPL-[123]\.[01](-only|-or-later)?
  MPL-(1\.[01]|2\.0) EPL-[12]\.0 EUPL-1\.[12] CDDL-1\.[01] CPL-1\.0 CPAL-1\.0 (OSL|AFL)-[123]\.[01] Artistic-[12]\.0
  BSL-1\.0 Unlicense CC0-1\.0 CC-BY(-SA)?-[34]\.0 WTFPL Zlib X11 NCSA UPL-1\.0 ECL-2\.0 MS-[PR]L BlueOak-1\.0\.0
  PostgreSQL (Python|PSF)-2\.0 MulanPSL-[12]\.0 CECILL-(2\.[01]|B|C) CAL-1\.0 RPL-1\.5 LPPL-1\.3c W3C ZPL-2\.[01]`;

/** Not open source, but each permits use outside production, whoever the user is. */
const SOURCE_AVAILABLE = String.raw`BUSL-1\.1 Elastic-2\.0 SSPL-1\.0 (FSL-1\.[01]|FCL-1\.0)-(MIT|ALv2|Apache-2\.0)
  PolyForm-(Free-Trial|Internal-Use|Perimeter|Shield)-1\.0\.[01]`;

const ALLOWED = new RegExp(`^(${`${FREE} ${SOURCE_AVAILABLE}`.split(/\s+/).join('|')})\\+?$`, 'i');

/** As one SPDX expression, from the present form of the field or the two older ones. */
export function licenceOf({ license, licenses }: JsonObject): string | undefined {
  const named = license === undefined ? asArray(licenses) : [license].flat();
  return named.flatMap((each) => asString(dig(each, 'type') ?? each)?.trim() || []).join(' OR ') || undefined;
}

/** For an expression without brackets. An exception, after WITH, takes no permission away. */
function allowsFlat(expression: string): boolean {
  const allowsOne = (term: string): boolean => {
    const id = term.trim().replace(/ WITH \S+$/i, '');
    // "Apache License 2.0" and "MIT License" are not SPDX, but are common and leave no doubt.
    return ALLOWED.test(id.replace(/ licen[cs]e\b/i, '').replaceAll(' ', '-'));
  };
  return expression.split(/ OR /i).some((choice) => choice.split(/ AND /i).every(allowsOne));
}

export function allowsEvaluation(licence: string): boolean {
  if (licence.length > 500) return false;
  const text = licence.replace(/\s+/g, ' ');
  const simpler = text.replace(/\(([^()]*)\)/, (_, inner) => (allowsFlat(inner) ? ' MIT ' : ' UNLICENSED '));
  return simpler === text ? allowsFlat(text) : allowsEvaluation(simpler);
}
