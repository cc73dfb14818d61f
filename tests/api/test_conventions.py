"""What docs/api.md promises of every protocol call: NULL, aliasing, threads and messages."""

from concurrent.futures import ThreadPoolExecutor

from support.key_objects import init_arguments, object_calls
from support.library import Length, Out, library, sized
from support.protocols import DER, KEY, NONCE, decrypt, encrypt, public_key, refusal, room

DIGEST = bytes(range(32))
DRAWING = ("sign", "sign_digest", "encrypt", "start")


def calls_on_objects(draws):
    """test_key_objects.py has the batches."""
    calls = object_calls().items()
    return {
        name: arguments
        for name, arguments in calls
        if "batch" not in name and name.endswith(DRAWING) == draws
    }


def repeatable_calls(provec):
    """Good arguments for calls that draw nothing."""
    p256, sm2 = (sized(public_key(provec, curve, KEY)) for curve in ("p256", "sm2"))
    identity, text, digest = sized(b"id"), sized(b"text"), sized(DIGEST)
    ecdsa = provec.p256_sign_digest(Out(64), KEY, *digest)
    signature = provec.sm2_sign(Out(64), KEY, *identity, *text)
    e = provec.sm2_digest(Out(32), *sm2, *identity, *text)
    ciphertext = sized(encrypt(provec, DER, sm2[0], b"text", NONCE))
    return {
        "p256_public_key": (Out(65), KEY),
        "sm2_public_key": (Out(65), KEY),
        "p256_check_private_key": (KEY,),
        "sm2_check_public_key": sm2,
        "x25519_check_public_key": (KEY,),
        "p256_ecdh": (Out(32), KEY, *p256),
        "sm2_ecdh": (Out(32), KEY, *sm2),
        "p256_normalize_s": (Out(64), ecdsa),
        "p256_verify_vartime": (provec.p256_sign(Out(64), KEY, *text, 2), *p256, *text, 2),
        "p256_sign_digest_rfc6979": (Out(64), KEY, *digest, 2),
        "hazardous_p256_sign_digest": (Out(64), KEY, *digest, NONCE),
        "p256_verify_digest_vartime": (ecdsa, *p256, *digest),
        "sm3": (Out(32), *text),
        "sm2_digest": (Out(32), *sm2, *identity, *text),
        "hazardous_sm2_sign_digest": (Out(64), KEY, DIGEST, NONCE),
        "sm2_verify_vartime": (signature, *sm2, *identity, *text),
        "sm2_verify_digest_vartime": (signature, *sm2, e),
        "hazardous_sm2_encrypt": (*room(120), DER, *sm2, *text, NONCE),
        "sm2_decrypt": (*room(4), DER, KEY, *ciphertext),
        "sm2_convert": (*room(101), 1, DER, *ciphertext),
        "signature_to_der": (Out(72), Length(), ecdsa),
        "signature_from_der": (Out(64), *sized(b"\x30\6\2\1\1\2\1\1")),
        "p256_public_init": init_arguments("p256_public", p256[0]),
        "sm2_public_init": init_arguments("sm2_public", sm2[0]),
        "p256_private_init": init_arguments("p256_private", KEY),
        "sm2_private_init": init_arguments("sm2_private", KEY),
        **calls_on_objects(draws=False),
    }


def drawing_calls(provec):
    sm2, state = sized(public_key(provec, "sm2", KEY)), provec.ffi.new("provec_sm2_exchange *")
    return {
        "x25519_keygen": (Out(32), Out(32)),
        "p256_keygen": (Out(32), Out(65)),
        "p256_sign": (Out(64), KEY, *sized(b"text"), 2),
        "p256_sign_digest": (Out(64), KEY, *sized(DIGEST)),
        "sm2_sign": (Out(64), KEY, *sized(b"id"), *sized(b"text")),
        "sm2_sign_digest": (Out(64), KEY, DIGEST),
        "sm2_encrypt": (*room(120), DER, *sm2, *sized(b"text")),
        "sm2_exchange_start": (state, Out(65), 1, KEY, *sized(b"id")),
        **calls_on_objects(draws=True),
    }


def test_null_in_any_place_is_an_error(provec):
    for name, arguments in (repeatable_calls(provec) | drawing_calls(provec)).items():
        for i, argument in enumerate(arguments):
            if isinstance(argument, int):
                continue
            changed = [*arguments[:i], None, *arguments[i + 1 :]]
            if isinstance(argument, Out):  # A Length needs its Out.
                length = provec.ffi.new("size_t *")
                changed = [length if isinstance(each, Length) else each for each in changed]
            assert refusal(getattr(provec, name), *changed) == "NULL", (name, i)


def test_fixed_size_output_may_be_any_input(provec):
    for name, (out, *inputs) in repeatable_calls(provec).items():
        if not isinstance(out, Out) or isinstance(inputs[0], Length):
            continue
        call = getattr(provec, name)
        for i, data in enumerate(inputs):
            if isinstance(data, bytes):
                shared = provec.ffi.new("uint8_t[256]", data)
                call(shared, *inputs[:i], shared, *inputs[i + 1 :])
                assert bytes(shared)[: out.size] == call(out, *inputs), (name, i)


def test_many_threads(provec):
    calls = repeatable_calls(provec)
    expected = {name: getattr(provec, name)(*arguments) for name, arguments in calls.items()}

    def work(_):
        private, public = provec.sm2_keygen(Out(32), Out(65))
        ciphertext = provec.sm2_encrypt(*room(200), DER, *sized(public), *sized(public))
        assert decrypt(provec, DER, private, ciphertext) == public
        assert {name: getattr(provec, name)(*calls[name]) for name in calls} == expected
        return private

    with ThreadPoolExecutor(16) as pool:
        assert len(set(pool.map(work, range(96)))) == 96


def test_each_status_has_its_own_sentence():
    provec = library()
    statuses = [*provec.ffi.typeof("provec_status").elements, 1000]
    sentences = {provec.ffi.string(provec.lib.provec_strerror(status)) for status in statuses}
    assert len(sentences) == len(statuses)
