import { join } from 'node:path';
import { PACKAGE_ROOT } from '../lab/paths.ts';
import { replaceFile } from '../lab/store/files.ts';
import { generatedFiles } from './generated.ts';

for (const [path, text] of Object.entries(generatedFiles())) replaceFile(join(PACKAGE_ROOT, path), [text]);
