"""Running programs on one side: with the provider, or with the default provider alone."""

import re
import socket
import subprocess
from contextlib import contextmanager

# What the trace calls provec's functions.
P256_SIGN, P256_VERIFY = "p256_sign_digest", "p256_verify_digest_vartime"
SM2_SIGN, SM2_VERIFY = "sm2_sign_digest", "sm2_verify_digest_vartime"
SM3 = "sm3_final"


class Side:
    def __init__(self, installation, module, folder, name):
        self.program, self.folder, self.trace = installation.program, folder, folder / f"{name}.log"
        self.trace.touch()
        self.environment = installation.environment(module) | {"PROVEC_TRACE": str(self.trace)}

    def execute(self, *command, input=b"", **environment):
        return subprocess.run(
            list(map(str, command)),
            input=input,
            cwd=self.folder,
            env=self.environment | environment,
            capture_output=True,
            timeout=120,
        )

    def attempt(self, line, **options):
        """Runs `openssl` with the words of a line."""
        return self.execute(self.program, *line.split(), **options)

    def run(self, line, **options):
        done = self.attempt(line, **options)
        assert done.returncode == 0, f"openssl {line}\n{done.stderr.decode()}"
        return done.stdout

    def version(self):
        return tuple(map(int, re.search(rb"(\d+)\.(\d+)", self.run("version")).groups()))

    def calls(self):
        """The functions of provec that ran since this was last asked."""
        names = set(self.trace.read_text().split())
        self.trace.write_text("")
        return names

    def make_certificate(self, name, kind):
        """A key NAME.key, and a self-signed certificate NAME.crt for localhost."""
        self.run(f"genpkey {KEY_OPTIONS[kind]} -out {name}.key")
        self.run(
            f"req -x509 -key {name}.key -out {name}.crt -subj /CN=localhost"
            " -addext subjectAltName=DNS:localhost,IP:127.0.0.1"
        )

    @contextmanager
    def serving(self, options):
        """Runs s_server for one connection on a port of its choice, and gives that port."""
        line = f"s_server -accept 127.0.0.1:0 -naccept 1 -www {options}"
        with subprocess.Popen(
            [self.program, *line.split()],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                announced = next(text for text in server.stdout if text.startswith("ACCEPT"))
                yield int(announced.rsplit(":", 1)[1])
            finally:
                server.kill()


KEY_OPTIONS = {
    "P-256": "-algorithm EC -pkeyopt ec_paramgen_curve:P-256",
    "P-384": "-algorithm EC -pkeyopt ec_paramgen_curve:P-384",
    "explicit": "-algorithm EC -pkeyopt ec_paramgen_curve:P-256 -pkeyopt ec_param_enc:explicit",
    "SM2": "-algorithm SM2",
    "X25519": "-algorithm X25519",
    "Ed25519": "-algorithm ED25519",
    "RSA": "-algorithm RSA -pkeyopt rsa_keygen_bits:2048",
}


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]
