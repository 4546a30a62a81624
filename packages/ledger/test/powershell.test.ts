import { analyseCommand } from '@agent-sync/ledger'
import { describe, expect, it } from 'vitest'
import { summarise } from './summary.ts'

const cwd = 'C:\\p'
const analyse = (command: string) => analyseCommand(command, { cwd, shell: 'powershell' })

describe('a PowerShell command', () => {
  it.each([
    ['Get-ChildItem -Recurse | Where-Object { $_.Length -gt 1kb } | Select-Object -First 5', ''],
    ["gci | % { $_.Name } | sort | ft @{ Name = 'n'; Expression = { $_ } }", ''],
    ['git status 2>$null | Out-Null; if (Test-Path a) { "yes" } else { Write-Host no }', ''],
    ['Remove-Item src -Recurse -WhatIf', ''],
    ['# Remove-Item a\n<# Remove-Item b #> dir', ''],
    ["[Console]::OutputEncoding=[Text.Encoding]::UTF8; $ErrorActionPreference='Stop'", ''],
    ['Get-Content src\\a.ts -TotalCount 20', 'reads src/a.ts'],
    ["gc -Raw -Encoding UTF8 -LiteralPath 'it''s 文件.ts'", "reads it's 文件.ts"],
    ['(type a.ts,b.ts)[0..9]', 'reads a.ts, b.ts'],
    ['Select-String -Pattern TODO a.ts; sls TODO -Path b.ts', 'reads a.ts, b.ts'],
    ['$lines = Get-Content a.ts; $lines[10..20]', 'reads a.ts'],
    ['rg -n TODO .\\a.ts', 'reads a.ts'],
  ])('only looks: %s', (command, expected) => {
    expect(summarise(analyse(command), cwd)).toBe(expected)
    expect(analyse(command).looksOnly).toBe(true)
  })

  it.each([
    ['Set-Content a.ts "x > y"', 'writes a.ts'],
    ['set-content -Value x -NoNewline -Path:a.ts', 'writes a.ts'],
    ['Add-Content -Enc utf8 `\n  a.ts x', 'writes a.ts'],
    ["@'\r\nit's > b; rm c\r\n'@ | Set-Content -Encoding utf8 src\\a.ts", 'writes src/a.ts'],
    ['"x" | Out-File -Append -FilePath a.txt; echo y >> b.txt', 'writes a.txt, b.txt'],
    ["(Get-Content a.ts) -replace 'x','y' |\n Set-Content a.ts", 'reads a.ts | writes a.ts'],
    ["$p='src\\a.ts'; [IO.File]::WriteAllText($P, $text)", 'writes src/a.ts'],
    ['$d = "src"; Remove-Item "$d\\a.ts", (Join-Path $d b.ts)', 'writes src/a.ts, src/b.ts'],
    ["rm -r -fo @('a', 'b') -ErrorAction SilentlyContinue", 'writes a, b'],
    ['if (Test-Path a) { del a }', 'writes a'],
    ['Copy-Item a.ts -Destination lib\\ -Force', 'writes lib/a.ts'],
    ['Move-Item a.ts b.ts', 'writes a.ts, b.ts'],
    ['Rename-Item src\\a.ts b.ts', 'writes src/a.ts, src/b.ts'],
    ['New-Item -Path src -Name a.ts -ItemType File', 'writes src/a.ts'],
    ['Set-Location D:\\x; ri a', 'writes D:/x/a'],
    ['Push-Location x; ri a; Pop-Location; ri b', 'writes x/a, b'],
    ["@'\n*** Begin Patch\n*** Update File: src/a.ts\n*** End Patch\n'@ | apply_patch", 'writes src/a.ts'],
    ['powershell.exe -NoProfile -Command "Set-Content a.ts x"', 'writes a.ts'],
    ['cmd /c "cd /d x && del /q a.ts & echo y>b.ts 2>nul"', 'writes x/a.ts, x/b.ts'],
    ['cmd /c rd /s /q build', 'writes build'],
    ['git checkout -- src\\a.ts', 'discards src/a.ts | runs git checkout -- src\\a.ts'],
    ['cd x; npm test *>&1 | Tee-Object t.log | select -Last 9', 'writes x/t.log | runs npm test in x'],
    [
      '& "C:\\Program Files\\Python\\python.exe" a.py --gpus 0,1',
      'runs C:\\Program Files\\Python\\python.exe a.py --gpus 0,1',
    ],
    ['.\\.venv\\Scripts\\Activate.ps1; $out = pytest -q', 'runs pytest -q'],
    ['pwsh -ExecutionPolicy Bypass -File build.ps1 x', 'runs build.ps1 x'],
    [
      "Start-Process python -ArgumentList 'a.py','--n 2' -RedirectStandardOutput a.log -WindowStyle Hidden",
      'writes a.log | runs python a.py --n 2 &',
    ],
    ['Start-Process -FilePath npm.cmd -Args test -Wait -WorkingDirectory x', 'runs npm.cmd test in x'],
    ["Start-Process cmd '/c npm run dev > dev.log'", 'writes dev.log | runs npm run dev &'],
    ['Start-Job -ScriptBlock { python a.py }', 'runs python a.py &'],
    ['python a.py &', 'runs python a.py &'],
    ['cmd /c start /b python a.py', 'runs python a.py &'],
  ])('%s', (command, expected) => expect(summarise(analyse(command), cwd)).toBe(expected))

  it.each([
    'Set-Content $target x',
    'Remove-Item $env:TEMP\\x',
    'gci *.tmp | Remove-Item',
    'foreach ($f in $files) { Remove-Item $f.FullName }',
    'Remove-Item . -Recurse -Include *.pyc',
    'New-Item -ItemType Directory -Force src',
    'cmd /c del %TEMP%\\x',
    'Set-Content a.ts "unclosed',
  ])('changes something that cannot be named: %s', (command) => {
    expect(analyse(command)).toEqual({ reads: [], writes: [], discards: [], runs: [], looksOnly: false })
  })

  it('is followed when bash starts it, and takes backslashes on any system', () => {
    expect(analyseCommand("pwsh -c 'Remove-Item src\\a.ts'", { cwd: '/p' }).writes).toEqual(['/p/src/a.ts'])
  })
})
