// The entry of `pnpm start`. pnpm runs scripts at the repository's root, but the project is where the person stands.
process.chdir(process.env.INIT_CWD ?? '.')
await import('./main.ts')
