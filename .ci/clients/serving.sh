# To be sourced. Starts `flowlane serve` on free loopback ports, and moves to a temporary folder; both go at the exit.
# It sets REST_URL and GRPC_ADDRESS.
support=$PWD/.ci/clients
folder=$(mktemp -d)
cd "$folder"
# Nothing in the caller's environment may point a client or the server elsewhere.
unset "${!FLOWLANE_@}" "${!ZEEBE_@}" "${!CAMUNDA_@}"
export no_proxy="127.0.0.1${no_proxy:+,$no_proxy}" no_grpc_proxy=127.0.0.1

mkfifo announcement
flowlane serve --db server.db --port 0 --grpc-port 0 --json >announcement &
server=$!
trap 'kill "$server" && wait "$server" || true; rm -rf "$folder"' EXIT
exec 3<announcement
read -r -t 120 -u 3 announced
field() { python -c 'import json, sys; print(json.loads(sys.argv[1])[sys.argv[2]])' "$announced" "$1"; }
REST_URL=$(field url)
GRPC_ADDRESS=$(field grpc)
export REST_URL GRPC_ADDRESS
