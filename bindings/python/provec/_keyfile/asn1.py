"""pyasn1 as the key formats use it: BER in, DER out."""

from typing import Any

from pyasn1.codec.ber import decoder
from pyasn1.codec.der import encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import tag, univ
from pyasn1.type.namedtype import NamedType, NamedTypes, OptionalNamedType

from .parts import damaged


def sequence(**components: Any) -> univ.Sequence:
    """A SEQUENCE, in which a component whose name ends in `_` is optional."""
    named = (
        (OptionalNamedType if name.endswith("_") else NamedType)(name.rstrip("_"), schema)
        for name, schema in components.items()
    )
    return univ.Sequence(componentType=NamedTypes(*named))


def context(number: int) -> tag.Tag:
    return tag.Tag(tag.tagClassContext, tag.tagFormatSimple, number)


ANY, BITS, INTEGER = univ.Any(), univ.BitString(), univ.Integer()
OCTETS, OID = univ.OctetString(), univ.ObjectIdentifier()
LIST = univ.SequenceOf(componentType=ANY)
ALGORITHM = sequence(algorithm=OID, parameters_=ANY)


class _WholeAny(decoder.AnyPayloadDecoder):
    """pyasn1 drops the end marks from an ANY of indefinite length. This keeps all its bytes."""

    def indefLenValueDecoder(self, substrate: Any, *arguments: Any, **options: Any) -> Any:
        start = substrate.markedPosition
        for value in super().indefLenValueDecoder(substrate, *arguments, **options):
            if isinstance(value, PyAsn1Error):
                raise value
        size = substrate.tell() - start
        substrate.seek(start)
        whole = substrate.read(size)
        yield whole if isinstance(value, bytes) else univ.Any(whole)


_DECODERS = {**decoder.TYPE_MAP, univ.Any.typeId: _WholeAny()}


def parse_start(ber: bytes, schema: Any) -> tuple[Any, bytes]:
    """The value that `ber` begins with, or None, and the bytes after it."""
    try:
        value, rest = decoder.decode(ber, asn1Spec=schema, typeMap=_DECODERS)
        if not value.isValue:
            return None, ber
        encoder.encode(value)  # pyasn1 decodes some broken values, such as minus 3 bits.
        return value, bytes(rest)
    except (
        PyAsn1Error,
        ArithmeticError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        RecursionError,
    ):
        return None, ber


def parse(ber: bytes, schema: Any) -> Any:
    """The value that is the whole of `ber`, or None."""
    value, rest = parse_start(ber, schema)
    return None if rest else value


def require(part: Any, schema: Any, what: str) -> Any:
    """The value inside an ANY or an OCTET STRING."""
    value = parse(bytes(part), schema) if part.isValue else None
    if value is None:
        raise damaged(f"its {what} cannot be read as ASN.1")
    return value


def dotted(oid: univ.ObjectIdentifier) -> str:
    if len(oid) > 32 or any(arc >> 128 for arc in oid):
        raise damaged("an object identifier is out of range")
    return str(oid)


def der(value: Any) -> bytes:
    return bytes(encoder.encode(value))


def build(schema: Any, **components: object) -> Any:
    value = schema.clone()
    for name, component in components.items():
        value[name] = component
    return value


def encode(schema: Any, **components: object) -> bytes:
    return der(build(schema, **components))
