// The files under `hooks/`. Both scripts look the current folder up in `inbox/projects.tsv`, whose lines
// are a folder's path key, a tab, and the name of its project's inbox folder.
import { SIGNATURE } from '../model/inbox-files.ts'

const SHELL = String.raw`#!/bin/sh
# ${SIGNATURE}
# Prints this project's agent-sync inbox. Usage: read-inbox.sh [PARTICIPANT]
inbox=$(CDPATH= cd -- "$(dirname -- "$0")/../inbox" 2>/dev/null && pwd) || exit 0
reader=$1
[ -n "$reader" ] || reader=codex

# Git Bash on Windows knows the folder as c:/..., in lower case.
here=$(pwd -W 2>/dev/null | tr '[:upper:]' '[:lower:]')
[ -n "$here" ] || here=$(env pwd -P)

while [ -n "$here" ]; do
  # Some versions of awk compare by the locale's collation, in which different Chinese names can be equal.
  name=$(HERE=$here LC_ALL=C awk -F '\t' '$1 == ENVIRON["HERE"] { print $2; exit }' "$inbox/projects.tsv" 2>/dev/null)
  if [ -n "$name" ]; then
    cat "$inbox/$name/$reader.md" 2>/dev/null
    exit 0
  fi
  # A repository is a project of its own, whatever lies above it.
  [ -e "$here/.git" ] && break
  case $here in */*) here=$(printf '%s' "$here" | sed 's,/[^/]*$,,') ;; *) break ;; esac
done
exit 0
`

const POWERSHELL = String.raw`# ${SIGNATURE}
# Prints this project's agent-sync inbox. Usage: read-inbox.ps1 [PARTICIPANT]
param([string]$Participant = 'codex')
[Console]::OutputEncoding = New-Object System.Text.UTF8Encoding $false
$inbox = Join-Path (Split-Path -Parent $PSScriptRoot) 'inbox'
$index = Join-Path $inbox 'projects.tsv'
if (-not (Test-Path -LiteralPath $index)) { exit 0 }

$names = @{}
foreach ($line in Get-Content -LiteralPath $index -Encoding UTF8) {
  $folder, $name = $line.Split([char]9)
  $names[$folder] = $name
}

$here = (Get-Location).ProviderPath
while ($here) {
  $name = $names[$here.Replace('\', '/').TrimEnd('/')]
  if ($name) {
    $page = Join-Path (Join-Path $inbox $name) "$Participant.md"
    if (Test-Path -LiteralPath $page) { Get-Content -LiteralPath $page -Encoding UTF8 -Raw }
    exit 0
  }
  # A repository is a project of its own, whatever lies above it.
  if (Test-Path -LiteralPath (Join-Path $here '.git')) { break }
  $here = [System.IO.Path]::GetDirectoryName($here)
}
exit 0
`

const README = `<!-- ${SIGNATURE} -->

# Reading the inbox

The inbox tells an agent what the other agents did in its project. It needs no set-up: tell Codex to read
\`../inbox/codex.md\`, or WorkBuddy \`../inbox/workbuddy.md\`. That file leads to the one for its own project.

These scripts print the file of the project that they are run in, and nothing if it has none:

    sh <this folder>/read-inbox.sh codex
    powershell -NoProfile -ExecutionPolicy Bypass -File <this folder>/read-inbox.ps1 workbuddy

To have the news arrive by itself, and conflicting edits stopped, run \`agent-sync connect\`.
`

export const HOOK_FILES = { 'read-inbox.sh': SHELL, 'read-inbox.ps1': POWERSHELL, 'README.md': README }
