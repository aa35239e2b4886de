import io
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings

from clubs.jobs import start_dispatcher
from common.addresses import lan_addresses
from common.commands import MightyCommand
from common.inputs import read_whole
from mighty_site.celery import start_embedded_worker
from mighty_site.server.runner import listen, serve


class Command(MightyCommand):
    help = "Starts the site and its worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given; 0 takes any free port")
        parser.add_argument("--lan", action="store_true", help="let phones on the same Wi-Fi in")

    def run(self, *, port: int, lan: bool, **options: Any) -> None:
        listener = listen("0.0.0.0" if lan else "127.0.0.1", read_whole(port, "--port", 0, 65535))
        if lan:
            settings.ON_LAN = True
            settings.ALLOWED_HOSTS = ["*"]  # a laptop's address changes with the Wi-Fi
        if settings.EMBEDDED_WORKER:
            start_embedded_worker()
        start_dispatcher(broker_was_lost=settings.EMBEDDED_WORKER)
        serve(listener, lambda: self.announce(listener.getsockname()[1], lan))

    def announce(self, port: int, lan: bool) -> None:
        self.stdout.write(f"Mighty Scorekeeper is at http://127.0.0.1:{port}/")
        if not lan:
            self.stdout.write("To let phones on this Wi-Fi in, start it with --lan.")
        elif urls := [f"http://{address}:{port}/" for address in lan_addresses()]:
            code = io.StringIO()
            segno.make_qr(urls[0]).terminal(code, compact=True, border=2)
            self.stdout.write(f"Phones on this Wi-Fi: {' or '.join(urls)}\n{code.getvalue()}")
        else:
            self.stdout.write("This computer is on no network, so phones cannot reach it yet.")
        self.stdout.write(f"Scores are kept in {settings.DATA_DIR}. Stop with Ctrl-C.")
        self.stdout.flush()
