import pytest

from server.net.tls import Certificate, CertificateError

from .certificates import make_credentials


def error_for(chain, key):
    with pytest.raises(CertificateError) as caught:
        Certificate(str(chain), str(key))
    return str(caught.value)


def test_each_mistake_names_its_file(credentials, tmp_path):
    chain, key = credentials
    missing, cut = tmp_path / "missing", tmp_path / "cut"
    cut.write_bytes(chain.read_bytes()[:200])
    locked = make_credentials(tmp_path, protection=("-passout", "pass:secret"))
    assert error_for(missing, key) == f"cannot read the certificate {missing}: No such file or directory"
    assert error_for(chain, tmp_path) == f"cannot read the private key {tmp_path}: Is a directory"
    assert error_for(key, chain) == f"{key} holds no certificate in PEM format"
    assert error_for(chain, chain) == f"{chain} holds no private key in PEM format"
    assert error_for(locked.chain, key) == f"the key {key} does not belong to the certificate {locked.chain}"
    assert error_for(cut, key).startswith(f"cannot use the certificate {cut}")
    assert f"{locked.key} has a passphrase" in error_for(*locked)


def test_a_failed_reload_keeps_the_old_certificate(tmp_path):
    files = make_credentials(tmp_path)
    certificate = Certificate(*map(str, files))
    first = certificate.context
    files.key.unlink()
    with pytest.raises(CertificateError):
        certificate.reload()
    assert certificate.context is first
    make_credentials(tmp_path)
    certificate.reload()
    assert certificate.context is not first
