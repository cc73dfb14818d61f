"""Just enough of libcrypto, through ctypes, for the scenarios. Objects are left to the exit."""

import ctypes as c
import sys
from functools import cache

crypto = c.CDLL("libcrypto.so.3")

PRIVATE, PUBLIC, DOMAIN, OTHER = 1, 2, 4, 128
ALL = PRIVATE | PUBLIC | DOMAIN | OTHER
INTEGER, UNSIGNED, TEXT, OCTETS = 1, 2, 4, 5
UNMODIFIED = c.c_size_t(-1).value


class Param(c.Structure):
    _fields_ = (
        ("key", c.c_char_p),
        ("type", c.c_uint),
        ("data", c.c_void_p),
        ("size", c.c_size_t),
        ("returned", c.c_size_t),
    )


class Big(int):
    """An unsigned parameter."""


# Some calls keep the address of a string.
lasting = cache(str.encode)


def convert(argument):
    if isinstance(argument, str):
        return lasting(argument)
    return c.c_ssize_t(argument) if isinstance(argument, int) else argument


def call(name, *arguments, result=c.c_int):
    function = crypto[name]
    function.restype = result
    return function(*map(convert, arguments))


def pointer(name, *arguments):
    return c.c_void_p(call(name, *arguments, result=c.c_void_p))


def errors():
    """Empties the queue, and gives its lines."""
    lines, line = [], c.create_string_buffer(256)
    while code := call("ERR_get_error", result=c.c_long):
        call("ERR_error_string_n", code, line, len(line))
        lines.append(line.value.decode())
    return lines


def encode_value(value):
    if isinstance(value, Big):
        return UNSIGNED, value.to_bytes(max(4, (value.bit_length() + 7) // 8), sys.byteorder)
    if isinstance(value, int):
        return INTEGER, value.to_bytes(4, sys.byteorder, signed=True)
    return (TEXT, value.encode()) if isinstance(value, str) else (OCTETS, value)


def params(values):
    array = (Param * (len(values) + 1))()
    array.buffers = []
    for i, (key, value) in enumerate(values.items()):
        kind, data = encode_value(value)
        array.buffers.append(c.create_string_buffer(data))
        array[i] = Param(key.encode(), kind, c.addressof(array.buffers[-1]), len(data), UNMODIFIED)
    return array


def entries(address):
    array, i = c.cast(address, c.POINTER(Param)), 0
    while array and array[i].key:
        yield array[i]
        i += 1


def names(address):
    return [entry.key.decode() for entry in entries(address)]


def ask(function, subject, name, kind, size=256):
    """One parameter's bytes, or the failed result, or None if there was no answer."""
    room = c.create_string_buffer(size)
    array = (Param * 2)(Param(name.encode(), kind, c.addressof(room), size, UNMODIFIED))
    result = call(function, subject, array)
    if result != 1 or array[0].returned == UNMODIFIED:
        return None if result == 1 else result
    return room.raw[: array[0].returned]


def ask_all(function, subject, listing):
    return {
        e.key.decode(): ask(function, subject, e.key.decode(), e.type) for e in entries(listing)
    }


def output(function, context, *inputs, room=None):
    """What a call of the form f(context, out, &length, inputs...) writes, or its failed result.
    Without `room`, it is first asked for the length."""
    length = c.c_size_t(room or 0)
    if room is None and (result := call(function, context, None, c.byref(length), *inputs)) != 1:
        return result
    size = length.value
    out = c.create_string_buffer(size + 8)
    result = call(function, context, out, c.byref(length), *inputs)
    assert out.raw[size:] == bytes(8), f"{function} wrote too much"
    return out.raw[: length.value] if result == 1 else result


def encode(key, selection=ALL, form="DER", structure=None, cipher=None):
    context = pointer("OSSL_ENCODER_CTX_new_for_pkey", key, selection, form, structure, None)
    if cipher:
        call("OSSL_ENCODER_CTX_set_cipher", context, cipher, None)
        call("OSSL_ENCODER_CTX_set_passphrase", context, "secret", 6)
    data, length = c.c_void_p(), c.c_size_t()
    done = call("OSSL_ENCODER_to_data", context, c.byref(data), c.byref(length))
    call("OSSL_ENCODER_CTX_free", context)
    return c.string_at(data, length.value) if done else None


def export(key, selection=ALL):
    array = c.c_void_p()
    if call("EVP_PKEY_todata", key, selection, c.byref(array)) != 1:
        return None
    return [(e.key.decode(), c.string_at(e.data, e.size)) for e in entries(array)]


class Library:
    """A library context. A function that makes a key gives None if it fails."""

    def __init__(self, context):
        self.context = context

    def named(self, kind):
        return pointer("EVP_PKEY_CTX_new_from_name", self.context, kind, None)

    def on(self, key):
        return pointer("EVP_PKEY_CTX_new_from_pkey", self.context, key, None)

    def start(self, operation, key, values=None):
        context = self.on(key)
        result = call(f"EVP_PKEY_{operation}_init_ex", context, values and params(values))
        return context if result == 1 else None

    def build(self, kind, values, selection=ALL):
        context, key = self.named(kind), c.c_void_p()
        call("EVP_PKEY_fromdata_init", context)
        call("EVP_PKEY_fromdata", context, c.byref(key), selection, params(values))
        return key or None

    def generate(self, context, values, what="keygen"):
        key = c.c_void_p()
        call(f"EVP_PKEY_{what}_init", context)
        if not values or call("EVP_PKEY_CTX_set_params", context, params(values)) == 1:
            call("EVP_PKEY_generate", context, c.byref(key))
        return key or None

    def decode(self, data):
        key = c.c_void_p()
        context = pointer(
            "OSSL_DECODER_CTX_new_for_pkey", c.byref(key), None, None, None, 0, self.context, None
        )
        call("OSSL_DECODER_CTX_set_passphrase", context, "secret", 6)
        place, length = c.c_char_p(data), c.c_size_t(len(data))
        call("OSSL_DECODER_from_data", context, c.byref(place), c.byref(length))
        call("OSSL_DECODER_CTX_free", context)
        return key or None

    def message(self, what, key, digest=None, values=None):
        """Starts "Sign" or "Verify" on a message. Gives both contexts, or two of None."""
        outer, inner = pointer("EVP_MD_CTX_new"), c.c_void_p()
        arguments = outer, c.byref(inner), digest, self.context, None, key
        result = call(f"EVP_Digest{what}Init_ex", *arguments, values and params(values))
        return (outer, inner) if result == 1 else (None, None)

    def sign(self, key, message, digest=None, values=None):
        context, _ = self.message("Sign", key, digest, values)
        return context and output("EVP_DigestSign", context, message, len(message))

    def verify(self, key, signature, message, digest=None, values=None):
        context, _ = self.message("Verify", key, digest, values)
        arguments = signature, len(signature), message, len(message)
        return context and call("EVP_DigestVerify", context, *arguments)

    def apply(self, operation, key, data, values=None, room=None):
        """Runs "sign", "encrypt" or "decrypt" on the bytes as they are."""
        context = self.start(operation, key, values)
        return context and output(f"EVP_PKEY_{operation}", context, data, len(data), room=room)

    def verify_digest(self, key, signature, digest, values=None):
        context = self.start("verify", key, values)
        arguments = signature, len(signature), digest, len(digest)
        return context and call("EVP_PKEY_verify", context, *arguments)

    def derive(self, key, peer, values=None, room=None, check=1):
        context = self.start("derive", key, values)
        if not context or call("EVP_PKEY_derive_set_peer_ex", context, peer, check) != 1:
            return None
        return output("EVP_PKEY_derive", context, room=room)


# As OPENSSL_CONF has it, and with the default provider alone.
configured = Library(None)
reference = Library(pointer("OSSL_LIB_CTX_new"))
VERSION = call("OPENSSL_version_major"), call("OPENSSL_version_minor")
