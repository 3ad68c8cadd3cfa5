"""What a route needs to call a service. Services call each other with the same client."""

from parlour_process.rpc_client import QUICK, SLOW, RpcClient

__all__ = ["QUICK", "SLOW", "RpcClient"]
