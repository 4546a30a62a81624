packages: [packages/*, examples]
verifyDepsBeforeRun: install
allowBuilds: { esbuild: true, koffi: false, node: true }
