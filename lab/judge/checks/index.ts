import { ARRIVAL_CHECKS } from './arrival.ts';
import { CALL_CHECKS } from './calls.ts';
import type { Check } from './check.ts';
import { HTTP_CHECKS } from './http.ts';
import { OAUTH_CHECKS } from './oauth.ts';
import { OFFER_CHECKS } from './offers.ts';
import { PROCESS_CHECKS } from './process.ts';
import { PROTOCOL_CHECKS } from './protocol.ts';
import { REQUEST_CHECKS } from './requests.ts';
import { SIZE_CHECKS } from './size.ts';

export const CHECKS = new Map<string, Check>(
  [
    ARRIVAL_CHECKS,
    SIZE_CHECKS,
    OFFER_CHECKS,
    CALL_CHECKS,
    REQUEST_CHECKS,
    PROTOCOL_CHECKS,
    PROCESS_CHECKS,
    HTTP_CHECKS,
    OAUTH_CHECKS,
  ].flatMap((group) => Object.entries(group)),
);
