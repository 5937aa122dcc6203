import os


class DockerContainer:
    """Starts nothing, and gives the address of the server that is already running."""

    def __init__(self, image):
        self._host, _, self._port = os.environ["GRPC_ADDRESS"].rpartition(":")

    def __enter__(self, *arguments, **options):
        return self

    with_envs = with_exposed_ports = waiting_for = __enter__

    def __exit__(self, *exception):
        pass

    def get_container_host_ip(self):
        return self._host

    def get_exposed_port(self, port):
        return int(self._port)
