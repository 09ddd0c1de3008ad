import type { SurfaceName } from '../../../clients/_shared/driver.ts';
import { headless } from './headless.ts';
import type { Surface } from './surface.ts';
import { web } from './web.ts';

export const SURFACES: Record<SurfaceName, Surface> = { headless, web };
