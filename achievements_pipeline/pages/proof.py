"""Signs a credential with a Data Integrity proof, of the suite eddsa-rdfc-2022.

That signs the credential as sorted RDF statements. Ours have a few known terms and at most one node without
an id, so they are spelt out here: a JSON-LD processor would take far longer than the rest of a page.
"""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any

from achievements_pipeline.signing import SigningKey

_VC, _OB = "https://www.w3.org/2018/credentials#", "https://purl.imsglobal.org/spec/vc/ob/vocab.html#"
_STATUS, _SECURITY = "https://www.w3.org/ns/credentials/status#", "https://w3id.org/security#"
_VOCABULARIES = {
    _VC: "VerifiableCredential issuer validFrom credentialSubject credentialStatus",
    _OB: "OpenBadgeCredential Profile AchievementSubject Achievement Criteria Image IdentityObject "
    "achievement achievementType narrative image identifier identityType identityHash hashed",
    _STATUS: "BitstringStatusListCredential BitstringStatusList BitstringStatusListEntry "
    "statusPurpose statusListIndex statusListCredential encodedList",
    _SECURITY: "DataIntegrityProof cryptosuite verificationMethod proofPurpose assertionMethod",
    "https://schema.org/": "name description url",
    "http://purl.org/dc/terms/": "created",
}
_IRIS = {term: f"<{start}{term}>" for start, terms in _VOCABULARIES.items() for term in terms.split()}
_IRIS |= {"type": "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>", "criteria": _IRIS["Criteria"]}
_DATATYPES = {
    **dict.fromkeys(("validFrom", "created"), "http://www.w3.org/2001/XMLSchema#dateTime"),
    # The context of Open Badges has https here.
    "hashed": "https://www.w3.org/2001/XMLSchema#boolean",
    "url": "https://www.w3.org/2001/XMLSchema#anyURI",
    "cryptosuite": f"{_SECURITY}cryptosuiteString",
    "encodedList": f"{_SECURITY}multibase",
}
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"'})

Node = Mapping[str, Any]


def _name(node: Node) -> str:
    return f"<{node['id']}>" if "id" in node else "_:c14n0"


def _statements(node: Node) -> Iterator[str]:
    """Texts are printable, so only quotes and backslashes need escapes."""
    subject = _name(node)
    for term in node.keys() - {"@context", "id"}:
        for value in node[term] if isinstance(node[term], list) else [node[term]]:
            if isinstance(value, dict):
                yield from _statements(value)
                written = _name(value)
            elif term in ("type", "proofPurpose"):
                written = _IRIS[value]
            elif term in ("issuer", "verificationMethod", "statusListCredential"):
                written = f"<{value}>"
            else:
                text = value.translate(_ESCAPES) if isinstance(value, str) else str(value).lower()
                written = f'"{text}"^^<{_DATATYPES[term]}>' if term in _DATATYPES else f'"{text}"'
            yield f"{subject} {_IRIS[term]} {written} .\n"


def _hash(node: Node) -> bytes:
    return hashlib.sha256("".join(sorted(set(_statements(node)))).encode()).digest()


def with_proof(credential: Node, key: SigningKey, issuer: str) -> Node:
    """Add the proof. It has the credential's own date, so that a rebuild gives the same."""
    proof = {
        "type": "DataIntegrityProof",
        "cryptosuite": "eddsa-rdfc-2022",
        "created": credential["validFrom"],
        "verificationMethod": f"{issuer}#{key.public}",
        "proofPurpose": "assertionMethod",
    }
    return {**credential, "proof": [proof | {"proofValue": key.sign(_hash(proof) + _hash(credential))}]}
