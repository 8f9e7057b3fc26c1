"""nginx and Caddy on loopback, each with the project's own files from deploy/."""

import socket
import ssl
import subprocess
from socketserver import UDPServer
from threading import Thread

from tests.support.server import ROOT
from tests.support.services import need
from tools.services import Service, as_ordinary_user, free_port


def deployed(name, changes):
    text = (ROOT / "deploy" / name).read_text()
    for there, here in changes.items():
        assert there in text
        text = text.replace(there, here)
    return text


class Proxy(Service):
    """A subclass also names the `certificate` to trust."""

    user = as_ordinary_user()
    upstream_port = None

    def __init__(self):
        super().__init__()
        self.url, self.plain_port = f"https://127.0.0.1:{self.port}", free_port()

    def tls(self):
        return ssl.create_default_context(cafile=self.folder / self.certificate)

    def connect(self, tls):
        with socket.create_connection(("127.0.0.1", self.port), timeout=30) as plain:
            return tls.wrap_socket(plain, server_hostname="127.0.0.1")

    def ping(self):
        self.connect(self.tls()).close()


class Nginx(Proxy):
    certificate = "fullchain.pem"
    upstream_host, resolver_port = "127.0.0.1", 53

    def prepare(self):
        nginx = need("nginx", "apt install nginx, or brew install nginx")
        openssl = need("openssl", "apt install openssl")
        options = (
            "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 "
            "-keyout privkey.pem -out fullchain.pem"
        )
        how = {"cwd": self.folder, "check": True, "capture_output": True, **self.user}
        subprocess.run([openssl, *options.split()], **how)
        places = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen [::]:443": f"listen [::1]:{self.port}",
            "listen [::]:80": f"listen [::1]:{self.plain_port}",
            "resolver 127.0.0.11": f"resolver 127.0.0.1:{self.resolver_port}",
            "app:8000;": f"{self.upstream_host}:{self.upstream_port};",
            "/etc/nginx/certificates": str(self.folder),
        }
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        site = f"access_log off; {folders}\n{deployed('nginx.conf', places)}"
        whole = {
            "worker_processes auto;": "worker_processes 1; daemon off; pid nginx.pid;",
            "include /etc/nginx/conf.d/*.conf;": site,
        }
        (self.folder / "nginx.conf").write_text(deployed("nginx-main.conf", whole))
        return [nginx, "-e", "stderr", "-p", self.folder, "-c", self.folder / "nginx.conf"]


class Caddy(Proxy):
    """With a certificate authority of its own, which nothing outside the test comes to trust."""

    certificate = "caddy/pki/authorities/local/root.crt"

    def prepare(self):
        caddy = need("caddy", "apt install caddy, or brew install caddy")
        options = [
            "admin off",
            "local_certs",
            "skip_install_trust",
            "default_bind 127.0.0.1",
            f"http_port {self.plain_port}",
            f"https_port {self.port}",
        ]
        places = {
            "admin off": "\n\t".join(options),
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream_port}",
            "dice.example.org": "127.0.0.1",
        }
        (self.folder / "Caddyfile").write_text(deployed("Caddyfile", places))
        homes = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")
        self.environment = dict.fromkeys(homes, str(self.folder))
        return [caddy, "run"]


class NameServer(UDPServer):
    """Stands in for Docker's: every name has the one `address`."""

    address = "127.0.0.1"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, request, asker):
        query, line = request
        one_answer = query[:2] + bytes.fromhex("8180 0001 0001 0000 0000") + query[12:]
        for_ten_minutes = bytes.fromhex("c00c 0001 0001 00000258 0004")
        line.sendto(one_answer + for_ten_minutes + socket.inet_aton(self.address), asker)

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
