"""The engine behind bare pipes, under limits that the system enforces."""

import json
import resource
import signal
import subprocess
import threading

from support import ENGINE, PATIENCE

MIB = 1 << 20


def line(**fields):
    return json.dumps(fields).encode() + b"\n"


class Piped(subprocess.Popen):
    """`memory` is as `ulimit -v`; past `disk` bytes a file cannot grow, as on a full disk."""

    def __init__(self, *arguments, memory=None, disk=None, **streams):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            for kind, most in [(resource.RLIMIT_AS, memory), (resource.RLIMIT_FSIZE, disk)]:
                if most is not None:
                    resource.setrlimit(kind, (most, most))

        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        super().__init__([ENGINE, *map(str, arguments)], preexec_fn=limit, **{**pipes, **streams})

    def send(self, *chunks):
        self.stdin.writelines(chunks)
        self.stdin.flush()

    def reply(self):
        return json.loads(self.stdout.readline())

    def ask(self, **fields):
        self.send(line(**fields))
        return self.reply()

    def accept_all(self, requests):
        sender = threading.Thread(target=self.send, args=[b"".join(requests)])
        sender.start()
        replies = (self.stdout.readline() for _ in requests)
        refused = [reply for reply in replies if not reply.startswith(b'{"ok":true')]
        sender.join()
        assert refused[:1] == []

    def ending(self):
        """Its status and its stderr, once it has ended by itself."""
        return self.wait(PATIENCE), self.stderr.read().decode()
