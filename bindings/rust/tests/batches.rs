//! Each batch gives what the single calls do, at counts around the lanes and the parts.

use provec::{Error, Result, SharedSecret, Signature, p256, sm2, sm3, x25519};

const COUNTS: [usize; 7] = [0, 1, 7, 63, 64, 65, 137];

fn digests(count: usize) -> Vec<[u8; 32]> {
    (0..count).map(|at| sm3::digest(&at.to_le_bytes())).collect()
}

fn messages(count: usize) -> Vec<Vec<u8>> {
    (0..count).map(|len| vec![0x61; len]).collect()
}

fn opened(secrets: impl Iterator<Item = Result<SharedSecret>>) -> Vec<Result<[u8; 32]>> {
    secrets.map(|secret| secret.map(|secret| *secret.as_bytes())).collect()
}

/// With every fifth signature changed, and the verdicts that they should then get.
fn spoilt(
    signatures: impl Iterator<Item = Result<Signature>>,
) -> (Vec<Signature>, Vec<Result<()>>) {
    let spoil = |(at, signature): (usize, Result<Signature>)| {
        let mut bytes = *signature.unwrap().as_bytes();
        bytes[40] ^= u8::from(at % 5 == 4);
        (Signature::from_bytes(&bytes), if at % 5 == 4 { Err(Error::BadSignature) } else { Ok(()) })
    };
    signatures.enumerate().map(spoil).unzip()
}

macro_rules! keys {
    ($curve:ident, $count:expr) => {{
        let keys: Vec<_> = (0..$count).map(|_| $curve::PrivateKey::generate().unwrap()).collect();
        let public_keys: Vec<_> = keys.iter().map(|key| key.public_key().to_owned()).collect();
        (keys, public_keys)
    }};
}

macro_rules! diffie_hellman_test {
    ($name:ident, $curve:ident) => {
        #[test]
        fn $name() {
            let one = $curve::PrivateKey::generate().unwrap();
            for count in COUNTS {
                let ((keys, _), (_, peers)) = (keys!($curve, count), keys!($curve, count));
                let singly = keys.iter().zip(&peers).map(|(key, peer)| key.diffie_hellman(peer));
                let batch = $curve::diffie_hellman_batch(&keys, &peers).unwrap();
                assert_eq!(batch.len(), count);
                assert_eq!(opened(batch), opened(singly));

                let singly = peers.iter().map(|peer| one.diffie_hellman(peer));
                assert_eq!(opened(one.diffie_hellman_batch(&peers)), opened(singly));
            }
            let uneven = [one.public_key(); 2];
            let refusal = $curve::diffie_hellman_batch(&[&one], &uneven).err();
            assert_eq!(refusal, Some(Error::BatchLength));
        }
    };
}

diffie_hellman_test!(x25519_secrets, x25519);
diffie_hellman_test!(p256_secrets, p256);
diffie_hellman_test!(sm2_secrets, sm2);

macro_rules! signature_test {
    ($name:ident, $curve:ident, $inputs:ident, $sign:ident, $verify:ident, $verify_one:ident) => {
        #[test]
        fn $name() {
            let one = $curve::PrivateKey::generate().unwrap();
            for count in COUNTS {
                let ((keys, public_keys), inputs) = (keys!($curve, count), $inputs(count));
                let (signatures, verdicts) = spoilt($curve::$sign(&keys, &inputs).unwrap());
                let singly = |at: usize| public_keys[at].$verify_one(&inputs[at], &signatures[at]);
                assert_eq!((0..count).map(singly).collect::<Vec<_>>(), verdicts);
                let batch = $curve::$verify(&public_keys, &inputs, &signatures).unwrap();
                assert_eq!(batch.collect::<Vec<_>>(), verdicts);

                let (signatures, verdicts) = spoilt(one.$sign(&inputs));
                let singly = |at: usize| one.public_key().$verify_one(&inputs[at], &signatures[at]);
                assert_eq!((0..count).map(singly).collect::<Vec<_>>(), verdicts);
                let batch = one.public_key().$verify(&inputs, &signatures).unwrap();
                assert_eq!(batch.collect::<Vec<_>>(), verdicts);
            }

            let (inputs, short) = ($inputs(2), [Signature::from_bytes(&[1; 64])]);
            let refusals = [
                $curve::$sign(&[&one], &inputs).err(),
                $curve::$verify(&[one.public_key(); 2], &inputs, &short).err(),
                $curve::$verify(&[one.public_key()], &inputs, &[short[0]; 2]).err(),
                one.public_key().$verify(&inputs, &short).err(),
            ];
            assert_eq!(refusals, [Some(Error::BatchLength); 4]);
        }
    };
}

signature_test!(
    p256_digests,
    p256,
    digests,
    sign_digest_batch,
    verify_digest_batch_vartime,
    verify_digest_vartime
);
signature_test!(
    sm2_digests,
    sm2,
    digests,
    sign_digest_batch,
    verify_digest_batch_vartime,
    verify_digest_vartime
);
signature_test!(
    sm2_messages,
    sm2,
    messages,
    sign_message_batch,
    verify_message_batch_vartime,
    verify_message_vartime
);

macro_rules! mult_test {
    ($name:ident, $curve:ident) => {
        #[test]
        fn $name() {
            let bytes = |point: Result<provec::Point>| point.map(|point| point.as_bytes().to_vec());
            let scalars = digests(70);
            let mut points: Vec<_> =
                scalars.iter().map(|k| bytes($curve::point::base_mult(k)).unwrap()).collect();
            (points[3], points[66]) = (vec![0], vec![5; 33]);
            let batch = $curve::point::mult_batch(&scalars, &points).unwrap();
            let batch: Vec<_> = batch.map(bytes).collect();
            let singly = scalars.iter().zip(&points).map(|(k, p)| bytes($curve::point::mult(k, p)));
            assert_eq!(batch, singly.collect::<Vec<_>>());
            assert_eq!((&batch[3], &batch[66]), (&Ok(vec![0]), &Err(Error::PointPrefix)));
        }
    };
}

mult_test!(p256_products, p256);
mult_test!(sm2_products, sm2);

#[test]
fn x25519_keys() {
    for count in COUNTS {
        let drawn: Vec<_> = x25519::PrivateKey::generate_batch(count).map(Result::unwrap).collect();
        let secrets: Vec<_> = drawn.iter().map(|key| *key.as_bytes()).collect();
        assert_eq!(secrets.iter().collect::<std::collections::HashSet<_>>().len(), count);
        let read: Vec<_> =
            x25519::PrivateKey::from_bytes_batch(&secrets).map(Result::unwrap).collect();
        for (at, secret) in secrets.iter().enumerate() {
            let single = x25519::PrivateKey::from_bytes(secret).unwrap();
            assert_eq!([drawn[at].public_key(), read[at].public_key()], [single.public_key(); 2]);
            assert_eq!(read[at].as_bytes(), secret);
        }
    }
}

#[test]
fn a_failed_item_affects_no_other() {
    let key = x25519::PrivateKey::generate().unwrap();
    let mut peers = [*key.public_key(); 70];
    peers[2] = x25519::PublicKey::from_bytes(&[0; 32]);
    let failures = key
        .diffie_hellman_batch(&peers)
        .enumerate()
        .filter_map(|(at, secret)| Some((at, secret.err()?)));
    assert_eq!(failures.collect::<Vec<_>>(), [(2, Error::ZeroSecret)]);

    let key = p256::PrivateKey::generate().unwrap();
    let digests: [&[u8]; 3] = [&[], &[1; 48], &[1; 31]];
    let errors: Vec<_> = key.sign_digest_batch(&digests).map(Result::err).collect();
    assert_eq!(errors, [Some(Error::DigestEmpty), None, Some(Error::DigestLength)]);
}
