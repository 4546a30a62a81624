const DATA = String.raw`(\.(json|ya?ml|toml|ini|cfg|conf|txt|csv|xml|properties))?`

const NAMES = [
  String.raw`\.env(rc)?([._-].*)?|.*\.env|\.dev\.vars`,
  String.raw`\.(npmrc|yarnrc\.yml|pypirc|netrc|pgpass|my\.cnf|htpasswd|git-credentials|s3cfg|boto|dockercfg)|_netrc`,
  String.raw`id_(rsa|dsa|ecdsa|ed25519).*|kubeconfig.*|auth\.json`,
  String.raw`.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars(\.json)?|tfstate(\.backup)?)`,
  // Data named for secrets. Source code that handles them, such as `secrets.ts`, is not.
  String.raw`(.*[._-])?(secrets?|credentials?|passwords?|token|(api|access|private)[_-]?keys?|service[_-]?account)([_-][^.]*|\.(local|dev|prod\w*))?${DATA}`,
  String.raw`.*(密码|密钥|秘钥|凭证)[^.]*${DATA}`,
]
const CREDENTIAL = new RegExp(
  `(^|/)(${NAMES.join('|').replaceAll('.*', '[^/]*').replaceAll('[^.]', '[^./]')})(\\.(bak|old|orig)|~)?$`,
  'i',
)
const CREDENTIAL_FOLDER = /(^|\/)\.(ssh|aws|gnupg|kube|docker|azure|secrets)\//i
const TEMPLATE = /\.(example|sample|template|dist)$/i

/** Takes a path with forward slashes. */
export function isCredential(path: string): boolean {
  return CREDENTIAL_FOLDER.test(path) || (CREDENTIAL.test(path) && !TEMPLATE.test(path))
}

/** The same for a path as a session gives it, with either slash. */
export function namesCredential(path: string): boolean {
  return isCredential(path.replaceAll('\\', '/'))
}
