// Prints whether each credential holds, by the Digital Credentials Consortium's verifier. It reads no network.
// node verify.mjs MODULES SITE_FOLDER SITE_URL CREDENTIAL...
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [modules, folder, url, ...files] = process.argv.slice(2);
const load = (name) => import(createRequire(`${modules}/`).resolve(`@digitalcredentials/${name}`));
const [vc, { DataIntegrityProof }, { cryptosuite }, { securityLoader }, status] = await Promise.all(
  ["vc", "data-integrity", "eddsa-rdfc-2022-cryptosuite", "security-document-loader", "vc-bitstring-status-list"].map(load),
);
const contexts = securityLoader().build();
const read = (path) => JSON.parse(readFileSync(path, "utf8"));

async function documentLoader(documentUrl) {
  const [id, fragment] = documentUrl.split("#");
  const isDid = id.startsWith("did:web:");
  const address = isDid ? `https://${id.split(":").slice(2).join("/")}/did.json` : id;
  if (!address.startsWith(url)) return contexts(documentUrl);
  let document = read(`${folder}/${address.slice(url.length)}`);
  if (isDid && fragment) {
    document = { "@context": document["@context"][1], ...document.verificationMethod.find((each) => each.id === documentUrl) };
  }
  return { documentUrl, document };
}

async function checkStatus(options) {
  const { verified, results = [] } = await status.checkStatus(options);
  return { verified: verified && !results.some((each) => each.status) };
}

const suite = new DataIntegrityProof({ cryptosuite });
const verdicts = [];
for (const file of files) {
  verdicts.push((await vc.verifyCredential({ credential: read(file), suite, documentLoader, checkStatus })).verified);
}
console.log(JSON.stringify(verdicts));
