import { join } from 'node:path';
import { replaceFile } from '../lab/system/files.ts';
import { PACKAGE_ROOT } from '../lab/system/paths.ts';
import { generatedFiles } from './generated.ts';

for (const [path, text] of Object.entries(generatedFiles())) replaceFile(join(PACKAGE_ROOT, path), [text]);
