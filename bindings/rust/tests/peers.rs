//! Crosses the crate with `x25519-dalek`, `p256` and `sm2`, on fresh keys.

use provec::p256::Hash;
use provec::signature::hazmat::{PrehashSigner, PrehashVerifier};
use provec::signature::{Signer, Verifier};
use provec::sm2::Layout;
use provec::{Signature, hazardous};
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};

/// Of lengths on both sides of each hash's padding.
fn messages() -> impl Iterator<Item = Vec<u8>> {
    [1, 32, 55, 56, 64, 111, 112, 128, 1000]
        .into_iter()
        .map(|len| (0..=250).cycle().take(len).collect())
}

#[test]
fn x25519_gives_the_keys_and_secrets_of_dalek() {
    for key in provec::x25519::PrivateKey::generate_batch(70).map(Result::unwrap) {
        let peer = *provec::x25519::PrivateKey::generate().unwrap().public_key();
        let theirs = x25519_dalek::StaticSecret::from(*key.as_bytes());
        assert_eq!(key.public_key().as_bytes(), x25519_dalek::PublicKey::from(&theirs).as_bytes());
        let secret = theirs.diffie_hellman(&(*peer.as_bytes()).into());
        assert_eq!(key.diffie_hellman(&peer).unwrap().as_bytes(), secret.as_bytes());
    }
}

macro_rules! ecdh_test {
    ($name:ident, $curve:ident) => {
        #[test]
        fn $name() {
            use $curve::elliptic_curve::sec1::ToSec1Point;
            for _ in 0..8 {
                let [key, peer] = [(); 2].map(|()| provec::$curve::PrivateKey::generate().unwrap());
                let theirs = $curve::SecretKey::from_slice(key.as_bytes()).unwrap();
                let encoded = |compress| theirs.public_key().to_sec1_point(compress);
                assert_eq!(key.public_key().as_bytes(), encoded(false).as_bytes());
                assert_eq!(key.public_key().to_compressed(), encoded(true).as_bytes());

                let point = $curve::PublicKey::from_sec1_bytes(peer.public_key().as_ref()).unwrap();
                let shared = (point.to_projective() * *theirs.to_nonzero_scalar()).to_affine();
                let secret = key.diffie_hellman(peer.public_key()).unwrap();
                assert_eq!(secret.as_bytes(), &shared.to_sec1_point(true).as_bytes()[1..]);
            }
        }
    };
}

ecdh_test!(p256_gives_the_same_keys_and_secrets, p256);
ecdh_test!(sm2_gives_the_same_keys_and_secrets, sm2);

#[test]
fn ecdsa_signatures_verify_on_the_other_side() {
    for message in messages().chain([vec![]]) {
        let key = provec::p256::PrivateKey::generate().unwrap();
        let signer = p256::ecdsa::SigningKey::from_slice(key.as_bytes()).unwrap();
        let read = |ours: Signature| p256::ecdsa::Signature::from_slice(ours.as_bytes()).unwrap();

        let ours = key.sign(&message);
        signer.verifying_key().verify(&message, &read(ours)).unwrap();
        assert_eq!(ours.to_der().as_bytes(), read(ours).to_der().as_bytes());
        assert_eq!(read(provec::p256::normalize_s(&ours).unwrap()), read(ours).normalize_s());

        let theirs: p256::ecdsa::Signature = signer.sign(&message);
        let theirs = Signature::from_der(theirs.to_der().as_bytes()).unwrap();
        key.public_key().verify(&message, &theirs).unwrap();
        assert!(key.public_key().verify(b"another", &theirs).is_err());
        assert_eq!(key.sign_digest_rfc6979(&Sha256::digest(&message), Hash::Sha256), Ok(theirs));

        for (hash, digest) in [
            (Hash::Sha224, Sha224::digest(&message).to_vec()),
            (Hash::Sha384, Sha384::digest(&message).to_vec()),
            (Hash::Sha512, Sha512::digest(&message).to_vec()),
        ] {
            let ours = key.sign_message(&message, hash).unwrap();
            signer.verifying_key().verify_prehash(&digest, &read(ours)).unwrap();
            let theirs: p256::ecdsa::Signature = signer.sign_prehash(&digest).unwrap();
            let theirs = theirs.to_bytes()[..].try_into().unwrap();
            key.public_key().verify_message_vartime(&message, hash, &theirs).unwrap();
        }
    }
}

#[test]
fn an_ecdsa_signature_with_a_given_nonce_has_that_r() {
    let [key, nonce] = [(); 2].map(|()| provec::p256::PrivateKey::generate().unwrap());
    let ours = hazardous::p256_sign_digest(&key, &[7; 32], nonce.as_bytes()).unwrap();
    assert_eq!(ours.as_bytes()[..32], nonce.public_key().as_bytes()[1..33]);
    let verifier = p256::ecdsa::VerifyingKey::from_sec1_bytes(key.public_key().as_ref()).unwrap();
    let read = p256::ecdsa::Signature::from_slice(ours.as_bytes()).unwrap();
    verifier.verify_prehash(&[7; 32], &read).unwrap();
}

#[test]
fn sm2_signatures_verify_on_the_other_side() {
    for (message, id) in messages().zip(["1234567812345678", "", "alice"].into_iter().cycle()) {
        let key = provec::sm2::PrivateKey::generate_with_id(id.as_bytes()).unwrap();
        let signer = sm2::dsa::SigningKey::from_slice(id, key.as_bytes()).unwrap();

        let ours = sm2::dsa::Signature::from_slice(key.sign(&message).as_bytes()).unwrap();
        signer.verifying_key().verify(&message, &ours).unwrap();

        let theirs: sm2::dsa::Signature = signer.sign(&message);
        let theirs = theirs.to_bytes()[..].try_into().unwrap();
        key.public_key().verify(&message, &theirs).unwrap();
        let with_default_id =
            provec::sm2::PublicKey::from_bytes(key.public_key().as_ref()).unwrap();
        assert_eq!(with_default_id.verify(&message, &theirs).is_ok(), id.len() == 16);
    }
}

#[test]
fn sm2_ciphertexts_decrypt_on_the_other_side() {
    use sm2::pke::{DecryptingKey, Mode};
    let mut rng = getrandom::SysRng;
    let layouts = [(Layout::C1C3C2, Mode::C1C3C2), (Layout::C1C2C3, Mode::C1C2C3)];
    for (message, (layout, mode)) in messages().skip(1).zip(layouts.into_iter().cycle()) {
        let key = provec::sm2::PrivateKey::generate().unwrap();
        let secret = sm2::SecretKey::from_slice(key.as_bytes()).unwrap();
        let theirs = DecryptingKey::new_with_mode(secret.to_nonzero_scalar(), mode);

        let ciphertext = key.public_key().encrypt(&message, layout).unwrap();
        assert_eq!(theirs.decrypt(&ciphertext).unwrap(), message);
        let ciphertext = theirs.encrypting_key().encrypt(&mut rng, &message).unwrap();
        assert_eq!(*key.decrypt(&ciphertext, layout).unwrap(), message);
    }
}
