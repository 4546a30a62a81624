export { listDatabaseRecordings, loadRecording } from './database-recordings.ts'
export { listRecordings, type Recording, type Truth } from './recordings.ts'
export { describeParser, type ParserSuiteOptions } from './suite/describe-parser.ts'
export { leakedSecrets, type Secret, SECRETS } from './secrets.ts'
