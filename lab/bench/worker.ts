// The process in which a server is benchmarked with loopback as its only network.
import { serveParent } from '../system/worker.ts';
import { doJob } from './job.ts';

serveParent(doJob);
