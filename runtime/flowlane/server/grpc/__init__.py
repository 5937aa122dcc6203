"""Camunda 8's gRPC gateway."""

from flowlane.server.grpc.listening import serve_grpc

__all__ = ["serve_grpc"]
