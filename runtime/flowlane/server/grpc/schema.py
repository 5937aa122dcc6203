"""The gateway's messages, in a pool of their own: the default pool cannot hold them beside a client's."""

from importlib.resources import files
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message_factory import GetMessageClass

Message = Any  # the classes are made at run time
SERVICE_NAME = "gateway_protocol.Gateway"

_pool = DescriptorPool()
for _file in FileDescriptorSet.FromString((files("flowlane.server.grpc") / "gateway.binpb").read_bytes()).file:
    _pool.Add(_file)


def classes_of(rpc: str) -> tuple[type[Message], type[Message]]:
    """Those of the request and of the reply."""
    method = _pool.FindMethodByName(f"{SERVICE_NAME}.{rpc}")
    return GetMessageClass(method.input_type), GetMessageClass(method.output_type)
