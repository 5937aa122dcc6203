"""Our description of the protocol agrees with its source, and with a client's."""

from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet
from grpc_tools import protoc
from pyzeebe.proto import gateway_pb2

from flowlane.server.grpc import schema

FOLDER = Path(schema.__file__).parent
NEWER_THAN_PYZEEBE = {"result", "runtimeInstructions", "tags", "businessId"}
RENAMED = {"EvaluatedCell"}


def test_the_descriptor_set_is_built_from_the_proto_file(tmp_path):
    built = tmp_path / "built"
    assert protoc.main(["protoc", f"-I{FOLDER}", f"--descriptor_set_out={built}", "gateway.proto"]) == 0
    shipped = (FOLDER / "gateway.binpb").read_bytes()
    assert FileDescriptorSet.FromString(shipped) == FileDescriptorSet.FromString(built.read_bytes())


def test_every_field_has_the_number_and_type_that_pyzeebe_gives_it():
    methods = gateway_pb2.DESCRIPTOR.services_by_name["Gateway"].methods
    pairs = [
        (ours.DESCRIPTOR, theirs)
        for method in methods
        if method.name != "DeployProcess"
        for ours, theirs in zip(schema.classes_of(method.name), (method.input_type, method.output_type), strict=True)
    ]
    assert len(pairs) == 40
    while pairs:
        ours, theirs = pairs.pop()
        if theirs.name.endswith("Request"):
            assert set(theirs.fields_by_name) <= set(ours.fields_by_name)
        for field in (each for each in ours.fields if each.name not in NEWER_THAN_PYZEEBE):
            other = theirs.fields_by_number[field.number]
            assert (field.type, field.is_repeated) == (other.type, other.is_repeated), field.full_name
            assert field.name == other.name or ours.name in RENAMED
            if field.message_type:
                pairs.append((field.message_type, other.message_type))
