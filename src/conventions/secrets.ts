import { nameOf } from '../core/paths.ts';

/** Checked in to show the shape of a secret file: `.env.example`, `secrets.sample.yml`. */
const TEMPLATE =
  /[._-](?:example|sample|template|tmpl|tpl|dist|defaults|schema)(?:\.|$)|^(?:example|sample)\./;

const CODE_OR_PROSE =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|rb|php|cs|swift|[ch]|[ch]pp|cc|vue|svelte|exs?|dart|mdx?|rst|html)$/;

const SECRET_NAMES = [
  /^\.env(?:rc)?(?:$|[._-])|\.env$|^\.dev\.vars(?:$|\.)|^\.flaskenv$/,
  /\.(?:pem|key|p8|p12|pfx|pkcs12|ppk|jks|keystore|kdbx|keytab|ovpn|tfvars|tfvars\.json|secrets?)$/,
  /\.tfstate(?:\.backup)?$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /^[._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|s3cfg|boto|dockercfg|my\.cnf|vault-token)$/,
  /(?:^|[._-])(?:credentials?|secrets?|passwords?)(?:$|(?:[._-].*)?\.(?:json|ya?ml|toml|ini|cfg|conf|xml|txt|csv|properties|enc)$)/,
  /^(?:service[-_]?account.*\.json|auth\.json|tokens?\.(?:json|txt)|kubeconfig|secring\.gpg)$/,
];

const SECRET_PLACES = /(?:^|\/)(?:\.ssh\/|\.gnupg\/|\.?secrets\/|\.kube\/config$|\.docker\/config\.json$)/;

/** Whether a file's name says that it holds keys or credentials. Source files and templates do not. */
export function isSecretPath(path: string): boolean {
  const lower = path.toLowerCase();
  const name = nameOf(lower);
  if (TEMPLATE.test(name) || CODE_OR_PROSE.test(name)) return false;
  return SECRET_PLACES.test(lower) || SECRET_NAMES.some((pattern) => pattern.test(name));
}

const SECRET_SHAPES = new RegExp(
  [
    // The header alone is no key: code that reads keys names it too.
    /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----[^]{0,200}?[A-Za-z0-9+/]{20}/,
    /PuTTY-User-Key-File-\d: /,
    /\bAGE-SECRET-KEY-1[A-Z0-9]{50}/,
    /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /\bgh[pousr]_[A-Za-z0-9]{30}|\bgithub_pat_\w{40}|\bglpat-[\w-]{20}/,
    /\bsk-(?:ant|proj|svcacct|or)-[\w-]{20}|\bsk-[A-Za-z0-9]{32}/,
    /\b[sr]k_live_[A-Za-z0-9]{16}|\bwhsec_[A-Za-z0-9]{24}/,
    /\bxox[abeprs]-\d[\w-]{16}|hooks\.slack\.com\/services\/T\w{6,16}\/B\w{6,16}\/\w{20}/,
    /\bAIza[\w-]{35}|\bGOCSPX-[\w-]{20}/,
    /\bnpm_[A-Za-z0-9]{36}|\bpypi-AgE[\w-]{40}|\bhf_[A-Za-z0-9]{34}/,
    /\b(?:npmAuth(?:Token|Ident): *["']?|_authToken=)[\w+/-]{8}/,
    /\bSG\.[\w-]{22}\.[\w-]{43}|\bAccountKey=[A-Za-z0-9+/]{60}/,
    /\beyJ[\w-]{10,200}\.eyJ[\w-]{10,2000}\.[\w-]{20}/,
  ]
    .map((shape) => shape.source)
    .join('|'),
);

/** Whether text holds a private key or a token of a well-known shape. */
export function holdsSecret(text: string): boolean {
  return SECRET_SHAPES.test(text);
}
