"""The device's own certificates, without which no browser on another machine lends its microphone."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address, IPv4Network, IPv6Network
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ...device.store.files import replacing
from ...models.errors import VoxcogError

LOCAL_NETWORKS = tuple(
    map(IPv4Network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "127.0.0.0/8"))
)
# A device with no network time may be weeks behind the tablet. Browsers allow 398 days in all.
VALID_BEFORE, VALID_AFTER = timedelta(days=30), timedelta(days=360)
AUTHORITY_VALID = datetime(2020, 1, 1, tzinfo=UTC), datetime(2049, 1, 1, tzinfo=UTC)
_SERVERS_ONLY = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])


class Authority(NamedTuple):
    """What a tablet is asked to trust, once. It can vouch for local addresses only, and for no web site."""

    key: ec.EllipticCurvePrivateKey
    certificate: x509.Certificate

    @property
    def name(self) -> str:
        return str(self.certificate.subject.get_attributes_for_oid(NameOID.COMMON_NAME)[0].value)

    @property
    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(" ").upper()

    @property
    def public_file(self) -> bytes:
        return self.certificate.public_bytes(serialization.Encoding.DER)


def load_authority(folder: Path) -> Authority:
    """It is made the first time."""
    path = folder / "authority.pem"
    if not path.exists():
        folder.mkdir(0o700, parents=True, exist_ok=True)
        _write(path, *_new_authority())
    try:
        key = serialization.load_pem_private_key(content := path.read_bytes(), None)
        assert isinstance(key, ec.EllipticCurvePrivateKey)
        return Authority(key, x509.load_pem_x509_certificate(content))
    except ValueError as error:
        raise VoxcogError(f"{path} is damaged. Delete it, and have each tablet trust the new one.") from error


def tls_for(address: IPv4Address, authority: Authority, folder: Path) -> ssl.SSLContext:
    """With a new certificate, so that a change of address needs nothing done on the tablet."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    certificate = (
        _draft(_name("voxcog device"), key, now - VALID_BEFORE, now + VALID_AFTER)
        .issuer_name(authority.certificate.subject)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(address)]), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(authority.key.public_key()), False)
        .sign(authority.key, hashes.SHA256())
    )
    _write(path := folder / "device.pem", key, certificate)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    path.unlink()
    return context


def _new_authority() -> Authority:
    key = ec.generate_private_key(ec.SECP256R1())
    name = _name(f"voxcog {x509.SubjectKeyIdentifier.from_public_key(key.public_key()).digest.hex()[:6]}")
    signing_only = x509.KeyUsage(False, False, False, False, False, True, False, False, False)
    limits = x509.NameConstraints(
        permitted_subtrees=[x509.DNSName("invalid"), *map(x509.IPAddress, LOCAL_NETWORKS)],
        excluded_subtrees=[x509.IPAddress(IPv6Network("::/0"))],
    )
    certificate = (
        _draft(name, key, *AUTHORITY_VALID)
        .issuer_name(name)
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(signing_only, critical=True)
        .add_extension(limits, critical=True)
        .sign(key, hashes.SHA256())
    )
    return Authority(key, certificate)


def _draft(
    subject: x509.Name, key: ec.EllipticCurvePrivateKey, start: datetime, end: datetime
) -> x509.CertificateBuilder:
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(end)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(_SERVERS_ONLY, critical=False)
    )


def _name(text: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, text)])


def _write(path: Path, key: ec.EllipticCurvePrivateKey, certificate: x509.Certificate) -> None:
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    with replacing(path) as draft:
        draft.write_bytes(secret + certificate.public_bytes(pem))
