// Copies the log into the project file each time that it is asked to, and answers when the disk has it.

import { parentPort, workerData } from 'node:worker_threads';
import Database from 'better-sqlite3';

const database = new Database(workerData as string, { fileMustExist: true });
database.pragma('checkpoint_fullfsync = ON');

parentPort?.on('message', () => {
  database.pragma('wal_checkpoint(PASSIVE)');
  parentPort?.postMessage(null);
});
