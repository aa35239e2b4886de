from argparse import ArgumentParser
from typing import Any

from clubs.jobs import try_again
from clubs.models import Job
from common.commands import MightyCommand


class Command(MightyCommand):
    help = "Lists the background jobs that were set aside because they kept failing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--try-again", action="store_true", help="give each of them a fresh start")

    def run(self, **options: Any) -> None:
        jobs = Job.objects.filter(set_aside=True).order_by("pk")
        if not jobs:
            self.stdout.write("No job is set aside.")
        for job in jobs:
            self.stdout.write(f"{job}: tried {job.tries} times. {job.get_failure_display()}")
            if options["try_again"]:
                try_again(job.task, job.argument)
                self.stdout.write("  It is being tried again.")
