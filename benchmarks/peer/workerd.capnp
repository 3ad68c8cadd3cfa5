# workerd serve workerd.capnp --socket-addr http=127.0.0.1:PORT --directory-path data=FOLDER
using Workerd = import "/workerd/workerd.capnp";

const minesweeper :Workerd.Worker = (
  compatibilityDate = "2026-01-01",
  modules = [
    (name = "main", esModule = embed "durable-object.mjs"),
    (name = "mines.mjs", esModule = embed "mines.mjs"),
  ],
  bindings = [(name = "MINEFIELDS", durableObjectNamespace = "Minefield")],
  durableObjectNamespaces = [(className = "Minefield", uniqueKey = "minefields", enableSql = true)],
  durableObjectStorage = (localDisk = "data"),
);

const config :Workerd.Config = (
  sockets = [(name = "http", service = "minesweeper", http = ())],
  services = [
    (name = "minesweeper", worker = .minesweeper),
    (name = "data", disk = (writable = true)),
    # Replaces the default service of this name, which would let the worker reach any public address.
    (name = "internet", network = (allow = [])),
  ],
);
