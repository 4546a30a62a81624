#!/usr/bin/env node
// Imports nothing until it knows that this Node can run it.

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major < 22 || (major === 22 && minor < 19)) {
  console.error(`agent-sync needs Node 22.19 or later, and this is Node ${process.versions.node}.`)
  process.exitCode = 2
} else {
  process.getBuiltinModule('node:module').enableCompileCache()
  void import('./program.ts').then(({ run }) => run(process.argv))
}
