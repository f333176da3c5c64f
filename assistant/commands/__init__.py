"""The commands of `saldo`, one a module, each loaded only when it is run."""
