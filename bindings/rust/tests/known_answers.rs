//! Replays `tests/known_answers` on each tier that this CPU has.

use std::fs;

use provec::sm2::{Layout, Role};
use provec::{Error, Result, Signature, Tier, hazardous, p256, sm2, sm3, x25519};
use serde_json::{Value, json};

struct Case<'a>(&'a Value);

impl Case<'_> {
    fn word(&self, name: &str) -> &str {
        self.0[name].as_str().unwrap_or_else(|| panic!("{} has no {name}", self.0["name"]))
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        hex::decode(self.word(name)).unwrap()
    }

    fn fixed(&self, name: &str) -> Result<[u8; 32]> {
        self.bytes(name).try_into().map_err(|_| Error::Length)
    }

    fn number(&self, name: &str) -> usize {
        self.0[name].as_u64().unwrap().try_into().unwrap()
    }

    fn choice<T: Copy>(&self, name: &str, words: &str, values: &[T]) -> T {
        values[words.split(' ').position(|word| word == self.word(name)).unwrap()]
    }

    fn layout(&self) -> Layout {
        use Layout::*;
        let words = "c1c3c2 c1c2c3 c1c3c2_bare c1c2c3_bare der";
        self.choice("layout", words, &[C1C3C2, C1C2C3, C1C3C2Bare, C1C2C3Bare, Der])
    }

    fn is_der(&self) -> bool {
        self.choice("format", "raw der", &[false, true])
    }

    fn id(&self) -> Vec<u8> {
        self.0.get("id").map_or(sm2::DEFAULT_ID.to_vec(), |_| self.bytes("id"))
    }

    fn formatted(&self, signature: Signature) -> Value {
        if self.is_der() { text(signature.to_der()) } else { text(signature.as_bytes()) }
    }

    /// A malformed signature is a wrong one.
    fn verdict(&self, verify: impl Fn(&Signature) -> Result<()>) -> Result<Value> {
        let bytes = self.bytes("signature");
        let read = if self.is_der() { Signature::from_der(&bytes) } else { bytes[..].try_into() };
        match read.and_then(|signature| verify(&signature)) {
            Err(Error::BadSignature | Error::SignatureDer | Error::Length) => Ok(json!(false)),
            other => other.map(|()| json!(true)),
        }
    }
}

fn text(bytes: impl AsRef<[u8]>) -> Value {
    json!(hex::encode(bytes))
}

/// The operations that every curve has.
macro_rules! on_keys {
    ($curve:ident, $c:ident) => {{
        let key = $curve::PrivateKey::try_from(&$c.bytes("private")[..])?;
        if $c.word("op") == "public_key" {
            text(key.public_key())
        } else {
            text(key.diffie_hellman(&$c.bytes("public")[..].try_into()?)?.as_bytes())
        }
    }};
}

macro_rules! on_points {
    ($curve:ident, $c:ident, $op:ident) => {
        match $op {
            "decode_point" => text($curve::point::decode(&$c.bytes("point"))?),
            "scalar_mult" => text($curve::point::mult(&$c.fixed("scalar")?, &$c.bytes("point"))?),
            "double_scalar_mult" => {
                let (u, p, v, q) = ($c.fixed("u")?, $c.bytes("p"), $c.fixed("v")?, $c.bytes("q"));
                text($curve::point::double_mult_vartime(&u, &p, &v, &q)?)
            }
            _ => panic!("no operation is named {}", $op),
        }
    };
}

fn iterated(c: &Case) -> Result<Value> {
    let (mut k, mut u) = (c.fixed("k")?, c.fixed("u")?);
    for _ in 0..c.number("iterations") {
        let peer = x25519::PublicKey::from_bytes(&u);
        (k, u) = (*x25519::PrivateKey::from_bytes(&k)?.diffie_hellman(&peer)?.as_bytes(), k);
    }
    Ok(text(k))
}

/// The crate gives only its own confirmation, so the peer's counts if it is accepted.
fn exchanged(c: &Case) -> Result<Value> {
    let roles = [(Role::Initiator, "sa", "sb"), (Role::Responder, "sb", "sa")];
    let (role, ours, theirs) = c.choice("role", "initiator responder", &roles);
    let (private, nonce) = (c.fixed("private")?, c.fixed("ephemeral")?);
    let mut exchange = hazardous::sm2_exchange_start(&private, &c.id(), role, &nonce)?;
    let peer = sm2::PublicKey::from_bytes_with_id(&c.bytes("peer_public"), &c.bytes("peer_id"))?;
    let mut key = vec![0; c.number("length")];
    let unconfirmed = exchange.derive(&mut key, &peer, &c.bytes("peer_ephemeral"))?;
    let sent = text(unconfirmed.confirmation());
    let received = Case(&c.0["expect"]).fixed(theirs)?;
    unconfirmed.confirm(&received)?;
    Ok(json!({"key": text(key), ours: sent, theirs: text(received)}))
}

fn answer(c: &Case) -> Result<Value> {
    let sm2_digest = |key: &sm2::PublicKey| match c.0.get("digest") {
        Some(_) => c.fixed("digest"),
        None => Ok(key.digest(&c.bytes("message"))),
    };
    Ok(match (c.word("op"), c.word("curve")) {
        ("public_key" | "ecdh", "x25519") => on_keys!(x25519, c),
        ("public_key" | "ecdh", "p256") => on_keys!(p256, c),
        ("public_key" | "ecdh", "sm2") => on_keys!(sm2, c),
        ("x25519_iterate", _) => iterated(c)?,
        ("sm3", _) => text(sm3::digest(&c.bytes("message"))),
        ("ecdsa_sign", _) => {
            use p256::Hash::*;
            let hashes = [Sha224, Sha256, Sha384, Sha512];
            let hash = c.choice("hash", "sha224 sha256 sha384 sha512", &hashes);
            let key = p256::PrivateKey::from_bytes(&c.fixed("private")?)?;
            c.formatted(key.sign_digest_rfc6979(&c.bytes("digest"), hash)?)
        }
        ("ecdsa_verify", _) => {
            let key = p256::PublicKey::from_bytes(&c.bytes("public"))?;
            c.verdict(|signature| key.verify_digest_vartime(&c.bytes("digest"), signature))?
        }
        ("sm2_sign", _) => {
            let key = sm2::PrivateKey::from_bytes_with_id(&c.fixed("private")?, &c.id())?;
            let digest = sm2_digest(key.public_key())?;
            c.formatted(hazardous::sm2_sign_digest(&key, &digest, &c.fixed("k")?)?)
        }
        ("sm2_verify", _) => {
            let key = sm2::PublicKey::from_bytes_with_id(&c.bytes("public"), &c.id())?;
            let digest = sm2_digest(&key)?;
            c.verdict(|signature| key.verify_digest_vartime(&digest, signature))?
        }
        ("sm2_encrypt", _) => {
            let key = sm2::PublicKey::from_bytes(&c.bytes("public"))?;
            let (message, nonce) = (c.bytes("message"), c.fixed("k")?);
            let mut buffer = vec![0; message.len() + sm2::MAX_OVERHEAD_BYTES];
            text(hazardous::sm2_encrypt_into(&key, &mut buffer, &message, c.layout(), &nonce)?)
        }
        ("sm2_decrypt", _) => {
            let key = sm2::PrivateKey::from_bytes(&c.fixed("private")?)?;
            text(key.decrypt(&c.bytes("ciphertext"), c.layout())?)
        }
        ("sm2_exchange", _) => exchanged(c)?,
        (op, "p256") => on_points!(p256, c, op),
        (op, _) => on_points!(sm2, c, op),
    })
}

#[test]
fn every_known_answer_holds_on_every_tier() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/known_answers");
    let mut cases = Vec::new();
    for file in fs::read_dir(folder).unwrap() {
        let document: Value =
            serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        cases.extend_from_slice(document["cases"].as_array().unwrap());
    }
    assert!(cases.len() > 200);

    for &tier in Tier::ALL {
        if tier != Tier::Portable && tier.set() == Err(Error::TierUnsupported) {
            continue;
        }
        tier.set().unwrap();
        assert_eq!(Tier::get(), Ok(tier));
        for case in &cases {
            let given = answer(&Case(case)).unwrap_or(json!("error"));
            assert_eq!(given, case["expect"], "{} on {tier}", case["name"]);
        }
    }
}
