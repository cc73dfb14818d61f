//! Refusals, wiping, and the calls that no known answer reaches.

use std::mem::MaybeUninit;

use provec::signature::hazmat::{PrehashSigner, PrehashVerifier};
use provec::signature::{Keypair, SignatureEncoding, Signer, Verifier};
use provec::sm2::{Exchange, Layout, Role};
use provec::{Error, Signature, Tier, kernel, p256, sm2, sm3, x25519};

#[test]
fn bad_input_gets_its_own_error() {
    let key = sm2::PrivateKey::generate().unwrap();
    let (public, mut damaged) = (key.public_key(), *key.public_key().as_bytes());
    damaged[64] ^= 1;
    let cases = [
        (x25519::PrivateKey::try_from(&[1; 31][..]).err(), Error::Length),
        (x25519::PublicKey::from_bytes(&[0; 32]).check().err(), Error::ZeroSecret),
        (p256::PrivateKey::from_bytes(&[0; 32]).err(), Error::PrivateKey),
        (p256::PublicKey::from_bytes(public.as_bytes()).err(), Error::PointOffCurve),
        (p256::normalize_s(&Signature::from_bytes(&[0; 64])).err(), Error::BadSignature),
        (sm2::PublicKey::from_bytes(&damaged).err(), Error::PointOffCurve),
        (sm2::PublicKey::from_bytes(&damaged[..64]).err(), Error::PointLength),
        (sm2::PublicKey::from_bytes(&[]).err(), Error::PointLength),
        (sm2::PublicKey::from_bytes(&[0]).err(), Error::PointInfinity),
        (sm2::PrivateKey::generate_with_id(&[0; 8192]).err(), Error::IdLength),
        (Signature::try_from(&[0; 63][..]).err(), Error::Length),
        (Signature::from_der(&[]).err(), Error::SignatureDer),
        (public.encrypt(b"", Layout::Der).err(), Error::MessageLength),
        (key.decrypt(&[], Layout::C1C3C2).err(), Error::CiphertextLength),
        ("sse".parse::<Tier>().err(), Error::TierUnknown),
        (kernel::get("nothing").err(), Error::OperationUnknown),
        (kernel::set("x25519", "nothing").err(), Error::KernelUnknown),
    ];
    for (at, (given, expected)) in cases.into_iter().enumerate() {
        assert_eq!(given, Some(expected), "case {at}");
    }
    assert_eq!(Error::PointOffCurve.to_string(), "the point is not on the curve");
}

#[test]
fn a_kernel_can_be_chosen_by_name() {
    assert!(kernel::operations().any(|name| name == "mult"));
    assert!(kernel::names("mult").unwrap().any(|name| name == "coz"));
    let default = kernel::get("mult").unwrap();
    kernel::set("mult", "coz").unwrap();
    assert_eq!(kernel::get("mult"), Ok("coz"));
    kernel::set("mult", "default").unwrap();
    assert_eq!(kernel::get("mult"), Ok(default));
    assert_eq!(
        Tier::ALL.iter().map(|tier| tier.name()).collect::<Vec<_>>(),
        ["portable", "avx2", "avx512", "ifma"]
    );
}

fn sign_and_verify<K>(key: &K, prepared: &(impl Verifier<Signature> + PrehashVerifier<Signature>))
where
    K: Signer<Signature> + PrehashSigner<Signature> + Keypair,
    K::VerifyingKey: Verifier<Signature> + PrehashVerifier<Signature>,
{
    let (public, signature) = (key.verifying_key(), key.sign(b"yes"));
    assert_eq!(&signature.to_bytes(), signature.as_bytes());
    assert!(
        public.verify(b"yes", &signature).is_ok() && prepared.verify(b"yes", &signature).is_ok()
    );
    assert!(
        public.verify(b"no", &signature).is_err() && prepared.verify(b"no", &signature).is_err()
    );

    let signature = key.sign_prehash(&[1; 32]).unwrap();
    for (digest, is_valid) in [([1; 32], true), ([2; 32], false)] {
        assert_eq!(public.verify_prehash(&digest, &signature).is_ok(), is_valid);
        assert_eq!(prepared.verify_prehash(&digest, &signature).is_ok(), is_valid);
    }
    assert!(
        std::error::Error::source(&key.sign_prehash(&[1; 31]).unwrap_err()).unwrap().is::<Error>()
    );
}

#[test]
fn keys_and_prepared_keys_have_the_signature_traits() {
    let key = p256::PrivateKey::generate().unwrap();
    sign_and_verify(&key, &p256::PreparedKey::new(key.public_key()).unwrap());
    let key = sm2::PrivateKey::generate_with_id(b"alice").unwrap();
    let prepared = sm2::PreparedKey::boxed(key.public_key()).unwrap();
    sign_and_verify(&key, &*prepared);
    assert_eq!(prepared.public_key(), key.public_key());
}

#[test]
fn a_stream_gives_the_digest_of_the_whole() {
    let mut hash = sm3::Sm3::new();
    let fork = hash.update(b"a").clone();
    assert_eq!(hash.update(b"").update(b"bc").finalize_reset(), sm3::digest(b"abc"));
    assert_eq!([fork.finalize(), hash.finalize()], [sm3::digest(b"a"), sm3::digest(b"")]);
}

#[test]
fn the_ladder_on_curve25519_is_x25519() {
    let (mut coefficient, mut clamped, mut base) = ([0; 32], [0x48; 32], [0; 32]);
    coefficient[..4].copy_from_slice(&486_662_u32.to_le_bytes());
    (clamped[1], base[0]) = (0xff, 9);
    let product = x25519::montgomery_mult(&coefficient, &clamped, &base).unwrap();
    assert_eq!(
        product.as_bytes(),
        x25519::PrivateKey::from_bytes(&clamped).unwrap().public_key().as_bytes()
    );
}

#[test]
fn a_ciphertext_converts_and_a_failure_leaves_no_output() {
    let key = sm2::PrivateKey::generate().unwrap();
    let der = key.public_key().encrypt(b"message", Layout::Der).unwrap();
    let mut bare = sm2::convert(&der, Layout::Der, Layout::C1C2C3Bare).unwrap();
    let mut buffer = [0xa5; 16];
    assert_eq!(key.decrypt_into(&mut buffer, &bare, Layout::C1C2C3Bare).unwrap(), b"message");
    assert_eq!(key.decrypt_into(&mut buffer[..6], &bare, Layout::C1C2C3Bare), Err(Error::Capacity));
    bare[64] ^= 1;
    assert_eq!(key.decrypt_into(&mut buffer, &bare, Layout::C1C2C3Bare), Err(Error::Decrypt));
    assert_eq!(buffer, [0; 16]);
}

#[test]
fn an_exchanged_key_stays_only_if_it_is_confirmed_or_that_is_skipped() {
    let [alice, bob] = [(); 2].map(|()| sm2::PrivateKey::generate().unwrap());
    for ending in ["confirmed", "skipped", "refused", "dropped"] {
        let mut first = Exchange::start(&alice, Role::Initiator).unwrap();
        let mut second = Exchange::start(&bob, Role::Responder).unwrap();
        let (from_alice, from_bob) = (*first.ephemeral_key(), *second.ephemeral_key());
        let (mut alices, mut bobs) = ([0; 24], [0; 24]);
        let ours = first.derive(&mut alices, bob.public_key(), &from_bob).unwrap();
        let theirs = second.derive(&mut bobs, alice.public_key(), &from_alice).unwrap();
        let received = *theirs.confirmation();
        theirs.confirm(ours.confirmation()).unwrap();
        match ending {
            "confirmed" => ours.confirm(&received).unwrap(),
            "skipped" => ours.skip_confirmation(),
            "refused" => assert_eq!(ours.confirm(&[0; 32]), Err(Error::Confirmation)),
            _ => drop(ours),
        }
        assert_ne!(bobs, [0; 24]);
        assert_eq!(alices, if matches!(ending, "confirmed" | "skipped") { bobs } else { [0; 24] });
        let again = first.derive(&mut alices, bob.public_key(), &from_bob);
        assert_eq!(again.err(), Some(Error::ExchangeOrder));
    }
}

/// The bytes of a value without padding, before and after it is dropped.
fn around_drop<T>(value: T) -> [Vec<u8>; 2] {
    let mut place = MaybeUninit::new(value);
    // SAFETY: each type that is given holds only integers, and dropping it leaves them readable.
    let bytes = |place: &MaybeUninit<T>| unsafe {
        std::slice::from_raw_parts(place.as_ptr().cast::<u8>(), size_of::<T>()).to_vec()
    };
    let before = bytes(&place);
    // SAFETY: it is initialised, and is dropped only here.
    unsafe { place.assume_init_drop() };
    [before, bytes(&place)]
}

#[test]
fn a_secret_is_wiped_on_drop_and_is_not_printed() {
    fn check(value: impl std::fmt::Debug, secret: &[u8]) {
        let digits = format!("{secret:?}");
        assert!(!format!("{value:?}").contains(digits.trim_matches(['[', ']'])));
        let holds = |bytes: Vec<u8>| bytes.windows(secret.len()).any(|window| window == secret);
        assert_eq!(around_drop(value).map(holds), [true, false]);
    }
    let secret = sm3::digest(b"secret");
    let key = x25519::PrivateKey::from_bytes(&secret).unwrap();
    let shared = key.diffie_hellman(key.public_key()).unwrap();
    let (copy, product) = (*shared.as_bytes(), p256::point::base_mult(&secret).unwrap());
    check(shared, &copy);
    check(key, &secret);
    check(product.clone(), product.as_bytes());
    check(p256::PrivateKey::from_bytes(&secret).unwrap(), &secret);
    check(sm2::PrivateKey::from_bytes(&secret).unwrap(), &secret);
    check(sm3::Sm3::new().update(&secret).clone(), &secret);
}
