// A second hook, beside Doubletake's. It notes each event, and how many lines the transcript had by then.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';

const input = JSON.parse(readFileSync(0, 'utf8'));
const path = input.transcript_path;
const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').length - 1 : 0;
appendFileSync(process.argv[2], `${JSON.stringify({ lines, input })}\n`);
console.log('{}');
