packages: [packages/*, examples/*]
verifyDepsBeforeRun: install
allowBuilds: { esbuild: true, node: true }
