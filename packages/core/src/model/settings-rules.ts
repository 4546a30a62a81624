// Every hook checks the settings, and loading zod would cost it more than all its work.
import { MODES } from '@agent-sync/bus'
import { asObject, clip, SyncError } from '@agent-sync/contract'
import { isObject } from '@agent-sync/contract/parser'
import { expandHome, type HostSettings, type Settings } from './settings.ts'

const MAX_TIMER_MS = 2 ** 31 - 1
const MAX_PROBLEMS = 5

/** Gives what was expected, or nothing for a good value. */
type Rule = (value: unknown) => string | false

const oneOf =
  (choices: readonly unknown[]): Rule =>
  (value) =>
    !choices.includes(value) && `Give ${choices.map((choice) => JSON.stringify(choice)).join(' or ')}`

const numberIn =
  (min: number, max = Infinity): Rule =>
  (value) =>
    !(typeof value === 'number' && value >= min && value <= max) &&
    `Give a number from ${min}${max < Infinity ? ` to ${max}` : ' up'}`

const listOf =
  (rule: Rule): Rule =>
  (value) =>
    Array.isArray(value) ? (value.map(rule).find(Boolean) ?? false) : 'Give a list'

const text: Rule = (value) => {
  if (typeof value !== 'string' || !value.trim()) return 'Give text in quotation marks'
  return (
    /[^ -~\xa0-\uffff]/.test(value) &&
    'A backslash there makes a control character: write a Windows path with "/" or "\\\\"'
  )
}

/** Hooks and plugins have other variables than a terminal, so a pattern with one would exclude by chance. */
const folderPattern: Rule = (value) =>
  text(value) ||
  (/^[$%]/.test(expandHome(String(value).trim(), '~')) &&
    'Only the home folder\'s variable is expanded: write the path out, or start it with "~/"')

/** Any participant is allowed, since readers are built with different parsers. `doctor` names one that is unknown. */
const RULES: Record<keyof Settings, Rule> = {
  participants: listOf(text),
  defaultMode: oneOf(MODES),
  watch: oneOf([true, false]),
  pollMs: numberIn(10, MAX_TIMER_MS),
  pushMs: numberIn(10, MAX_TIMER_MS),
  recentWindowMs: numberIn(0),
  fileWindowMs: numberIn(0),
  commandWindowMs: numberIn(0),
  gate: oneOf(['stop', 'warn', 'off']),
  exclude: listOf(folderPattern),
  keepVersions: oneOf([true, false]),
}

/** `where` names the file or row in the message. */
export function parseSettings(value: unknown, where: string, rules: Record<string, Rule> = RULES): Partial<Settings> {
  // A key that is present and undefined would beat the defaults.
  const given = Object.entries(asObject(value)).filter(([, setting]) => setting !== undefined)
  const problems = given.flatMap(([key, setting]) => problemWith(key, setting, rules) ?? [])
  if (!isObject(value)) problems.push('The settings must be an object.')
  if (problems.length === 0) return Object.fromEntries(given)
  const message = `Wrong setting in ${where}: ${problems.slice(0, MAX_PROBLEMS).join(' ')} Correct or remove it.`
  throw new SyncError('bad-setting', message)
}

/** The same for a host's configuration, which may be absent and may also name the data folder. */
export function parseHostSettings(value: unknown, where: string, participants: readonly string[]): HostSettings {
  return parseSettings(value ?? {}, where, { ...RULES, participants: listOf(oneOf(participants)), baseDir: text })
}

function problemWith(key: string, value: unknown, rules: Record<string, Rule>): string | undefined {
  if (!Object.hasOwn(rules, key)) {
    const moving = key === 'baseDir' ? ' To move the data folder, set AGENT_SYNC_HOME.' : ''
    return `There is no ${JSON.stringify(clip(key, 80))}. The settings are ${Object.keys(RULES).join(', ')}.${moving}`
  }
  const expected = rules[key]!(value)
  return expected ? `"${key}" is ${clip(JSON.stringify(value), 200)}. ${expected}.` : undefined
}
